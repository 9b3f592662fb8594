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
    double sum = 0;
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        pose.go_to({frame});
        const Vec3 hips =
            (pose.position(body.legs.front().upper) + pose.position(body.legs.back().upper)) / 2;
        const double height = hips.y() - ground.height_at(hips);
        // A body that falls or rolls on a rig of another build dips a little, and not for long.
        if (height < -kMeantSinking * body.hip_height) return false;
        sum += height;
    }
    return sum >= 0;
}

}  // namespace animspec
