// Chooses the format and keys of each track of one clip.
#pragma once

#include <set>

#include "export/reduce/free_fit.hpp"

namespace animspec::reduction {

/// It counts nothing for an array of times that an earlier track has paid for.
class TrackChooser {
public:
    /// Keys may be at any of `keyable`.
    explicit TrackChooser(const Instants& keyable) : keyable_(keyable) {}

    /// The fewest bytes that it finds. `formats` are of one channel, and earlier ones win ties.
    FreeFit smallest_fit(const Goal& goal, const std::vector<KeyFormat>& formats) const;

    int bytes_of(const FreeFit& fit) const;
    void pay_for(Instants instants) { paid_.insert(std::move(instants)); }

private:
    struct Shorter {
        bool operator()(const Instants& a, const Instants& b) const {
            return a.size() != b.size() ? a.size() < b.size() : a < b;
        }
    };

    void try_format(const Goal& goal, KeyFormat format, FreeFit& best) const;

    const Instants& keyable_;
    std::set<Instants, Shorter> paid_;
};

}  // namespace animspec::reduction
