// What a body rests on, and whether it is over that.
#pragma once

#include "body/ground.hpp"

namespace animspec {

/// The height of its centre of mass over its hips, beside a person's: at least 1. A huge head goes further
/// for the same lean, and nobody animates one as if it were solid.
double top_heaviness(const Body& body);

/// The points that a body rests on, seen from above.
class Support {
public:
    Support(const Body& body, const Ground& ground) : body_(body), ground_(ground) {}

    bool empty() const { return points_.empty(); }
    bool is_down(const SolePoints& sole) const;

    void add(const Vec3& point) { points_.push_back(horizontal(point)); }

    /// Each foot that is down.
    void add_feet(const PoseView& pose);

    /// Whatever else is on the ground: a knee, a hand, the seat, a tail or a staff.
    void add_flesh(const PoseView& pose);

    /// The level line to a point from the nearest that is among these. Zero if it is over them.
    Vec3 overhang(const Vec3& point) const;

private:
    const Body& body_;
    const Ground& ground_;
    std::vector<Vec3> points_;
};

}  // namespace animspec
