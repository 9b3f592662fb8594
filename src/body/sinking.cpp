#include "body/sinking.hpp"

#include <algorithm>

namespace animspec {

Underside underside_of(const Volume& part, const Placement& placed, const Ground& ground) {
    const Vec3 down = placed.turn.conjugate() * (ground.gradient - CharacterSpace::up());
    const Vec3 point = placed * part.hull.furthest_toward(down);
    return {point, ground.height_at(point) - point.y()};
}

bool must_stay_above_ground(const Volume& part) {
    return part.region != Region::Foot && part.region != Region::Other &&
           !(part.region == Region::Trunk && part.is_worn);
}

double depth_of_lying(const Body& body, const Volume& part) {
    const double at_rest = underside_of(part, {}, {.level = body.ground}).depth;
    return std::max(at_rest, 0.0) + std::max(0.02 * body.scale(), 0.3 * part.hull.half_size()[2]);
}

bool has_a_floor(const Body& body, const Clip& clip, const Ground& ground) {
    if (body.legs.empty() || body.pelvis == kNoBone) return false;
    PoseView pose(body.skeleton(), clip);
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        pose.go_to({frame});
        const Vec3& hip = pose.position(body.legs.back().upper);
        if (hip.y() < ground.height_at(hip)) return false;
    }
    return true;
}

}  // namespace animspec
