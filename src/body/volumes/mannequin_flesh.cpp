#include "body/volumes/mannequin_flesh.hpp"

#include "body/body.hpp"

namespace animspec {
namespace {

/// In metres, for hips at 0.95 m.
struct Girth {
    double start = 0;
    double end = 0;
    double width = 1;   ///< From side to side, beside its depth.
    double length = 0;  ///< If the skeleton does not tell.
};

Girth girth_of(const Body& body, BoneIndex bone, Region region) {
    switch (region) {
        case Region::Trunk:
            return bone == body.bone(Part::Neck) ? Girth{0.05, 0.045} : Girth{0.095, 0.095, 1.4};
        case Region::Head:
            return {0.085, 0.085, 0.85, 0.17};
        case Region::UpperArm:
            return {0.047, 0.038, 1, 0.28};
        case Region::Forearm:
            return {0.038, 0.027, 1, 0.26};
        case Region::Hand:
            return {0.025, 0.025, 1, 0.15};
        case Region::Thigh:
            return {0.075, 0.052, 1, 0.42};
        case Region::Shin:
            return {0.052, 0.034, 1, 0.42};
        default:
            return {0.035, 0.03, 1, 0.15};
    }
}

}  // namespace

std::vector<Vec3> mannequin_flesh(const Body& body, BoneIndex bone, Region region) {
    constexpr int kPointsInARing = 12;
    const Skeleton& skeleton = body.skeleton();
    const Girth girth = girth_of(body, bone, region);
    const Vec3& start = skeleton.rest_position(bone);
    if (region == Region::Trunk && start.y() < body.ground + body.hip_height / 2) return {};
    const BoneIndex parent = skeleton.parent(bone);
    const Vec3 onward = parent == kNoBone || region == Region::Head
                            ? CharacterSpace::up()
                            : direction_or(start - skeleton.rest_position(parent), CharacterSpace::up());
    const Vec3 end = body.tip(bone).value_or(start + girth.length * body.scale() * onward);
    const Vec3 along = direction_or(end - start, onward);
    const Vec3 sideways = direction_or(across(body.space.right(), along), any_perpendicular(along));
    std::vector<Vec3> points;
    for (int i = 0; i < kPointsInARing; ++i) {
        const double angle = 2 * kPi * i / kPointsInARing;
        const Vec3 out = body.scale() *
                         (girth.width * std::cos(angle) * sideways + std::sin(angle) * along.cross(sideways));
        // A head is round at both ends.
        const double taper = region == Region::Head ? 0.6 : 1;
        points.emplace_back(start + taper * girth.start * out);
        points.emplace_back((start + end + (girth.start + girth.end) * out) / 2);
        points.emplace_back(end + taper * girth.end * out);
    }
    return points;
}

}  // namespace animspec
