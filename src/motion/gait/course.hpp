#pragma once

#include <vector>

#include "anim/place.hpp"

namespace animspec {

/// Where a character goes on level ground, and when it stands still. Places turn about
/// `Body::standing_point`.
struct Course {
    std::vector<Place> places;  ///< For each sample, which is a frame.
    std::vector<bool> rests;    ///< It stands, with every foot in its place.
    bool cyclic = false;
    int margin = 0;  ///< Samples before the clip's first frame, and after its last.

    int size() const { return static_cast<int>(places.size()); }
    int last_frame() const { return size() - 1 - 2 * margin; }
    const Place& at_frame(int frame) const { return places[frame + margin]; }
    Place at(double sample) const;

    /// It never stands, and each lap is like the last.
    bool is_ring() const;
};

/// The steps at a clip's ends depend on what comes before and after it. So a cycle is repeated, and any other
/// course goes on as it ends, for `least_frames` or more.
Course with_margins(const Course& course, double least_frames);

/// The same move for points that are measured from the origin.
inline Place about(const Vec3& pivot, const Place& place) {
    return Place{pivot} * place * Place{-pivot};
}

}  // namespace animspec
