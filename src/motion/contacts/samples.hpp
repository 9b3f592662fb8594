#pragma once

#include <vector>

#include "anim/clip.hpp"

namespace animspec {

/// Consecutive samples. In a cycle it may run past the last and on from the first.
struct Run {
    int first = 0;
    int count = 0;

    int last() const { return first + count - 1; }
};

/// The moments of a clip, as a row or as a ring.
struct Samples {
    Samples(const Clip& clip, bool is_cyclic);

    std::vector<Moment> moments;
    bool cyclic;  ///< Then the last frame is left out, since it is the first again.
    int last_frame;
    double fps;

    int size() const { return static_cast<int>(moments.size()); }
    bool exists(int index) const { return cyclic || (index >= 0 && index < size()); }

    /// An index that may lie before or past the ends of a cycle, brought inside.
    int wrap(int index) const {
        return index >= 0 && index < size() ? index : (index % size() + size()) % size();
    }

    /// The frame of such an index, counting on across the seam.
    int frame_at(int index) const {
        return moments[wrap(index)].frame + (index - wrap(index)) / size() * last_frame;
    }

    /// Whether the way to a sample takes a frame. It does not at the start, or across a snap.
    bool flows_to(int index) const {
        return exists(index - 1) && exists(index) && !moments[wrap(index - 1)].before_snap;
    }

    double seconds(const Run& run) const { return (frame_at(run.last()) - frame_at(run.first)) / fps; }
    bool holds_start(const Run& run) const { return run.first == 0 || run.last() >= size(); }

    /// The runs in which `flags` has the value `wanted`.
    std::vector<Run> runs(const std::vector<bool>& flags, bool wanted = true) const;
    void fill(std::vector<bool>& flags, const Run& run, bool value) const;

    /// Given a value for each sample, one for each frame.
    template <class Value>
    std::vector<Value> by_frame(const std::vector<Value>& values) const {
        if (values.empty()) return {};
        std::vector<Value> framed(last_frame + 1, values.front());
        for (int i = 0; i < size(); ++i) framed[moments[i].frame] = values[i];
        return framed;
    }
};

}  // namespace animspec
