#include "formats/bvh/figure.hpp"

#include <algorithm>
#include <cmath>

#include "anim/kinematics.hpp"
#include "body/body.hpp"

namespace animspec::bvh {
namespace {

constexpr double kWidestStance = radians(50);

/// The body that the joints make in `pose`, if `up` is up.
Body body_in_pose(const Capture& capture, const Pose& pose, const Vec3& up) {
    std::vector<Bone> bones = capture.skeleton().bones();
    for (std::size_t bone = 0; bone < bones.size(); ++bone) bones[bone].rest = pose[bone];
    bones.front().rest.rotation = turn_to_y_up(up) * bones.front().rest.rotation;
    return recognise_body({.skeleton = Skeleton(std::move(bones))});
}

/// Both sides, or neither.
std::vector<FigureLimb> limb_pair(const Body& body, Part upper, Part lower, Part end) {
    const Skeleton& skeleton = body.skeleton();
    std::vector<FigureLimb> pair;
    for (const Side side : {Side::Left, Side::Right}) {
        FigureLimb limb{body.bone(upper, side), body.bone(lower, side), body.bone(end, side)};
        if (limb.upper == kNoBone || !skeleton.carries(limb.upper, limb.lower)) return {};
        if (!skeleton.carries(limb.lower, limb.end)) limb.end = kNoBone;
        if (end == Part::Foot && limb.end != kNoBone &&
            skeleton.carries(limb.end, body.bone(Part::Toe, side)))
            limb.toe = body.bone(Part::Toe, side);
        limb.lower_tail = skeleton[limb.lower].tail.value_or(Vec3::Zero());
        const WorldPose& rest = skeleton.rest_world();
        if (!(std::min(limb.upper_line(rest).norm(), limb.lower_line(rest).norm()) > 1e-9)) return {};
        pair.push_back(limb);
    }
    return pair;
}

std::optional<Figure> figure_of(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    Figure figure{.legs = limb_pair(body, Part::UpperLeg, Part::LowerLeg, Part::Foot),
                  .arms = limb_pair(body, Part::UpperArm, Part::LowerArm, Part::Hand)};
    for (const Part part : {Part::Spine, Part::Chest, Part::UpperChest, Part::Neck, Part::Head}) {
        if (body.bone(part) != kNoBone) figure.top = body.bone(part);
    }
    figure.chest = figure.arms.empty() ? figure.top
                                       : skeleton.common_ancestor(figure.arms[0].upper, figure.arms[1].upper);
    if (body.legs.size() > 2 || figure.legs.empty() || figure.chest == kNoBone) return std::nullopt;
    if (figure.top == kNoBone) figure.top = figure.chest;
    figure.pelvis = figure.chest;
    for (const BoneIndex bone :
         {figure.top, figure.legs[0].upper, figure.legs[1].upper, body.bone(Part::Hips)}) {
        if (bone != kNoBone) figure.pelvis = skeleton.common_ancestor(figure.pelvis, bone);
    }
    return figure;
}

/// Roles are told by shape as well as by name, so the axis along which the figure is upright is believed
/// first.
std::optional<Figure> figure_in_pose(const Capture& capture, const Pose& pose) {
    std::optional<Figure> first;
    for (const Vec3& up : axis_directions()) {
        const Body body = body_in_pose(capture, pose, up);
        std::optional<Figure> figure = figure_of(body);
        if (figure && nearest_axis(figure->feet_to_top(body.skeleton().rest_world())) == Vec3::UnitY())
            return figure;
        if (!first) first = std::move(figure);
    }
    return first;
}

/// The pose that reaches furthest along one axis is the likeliest to be standing.
Pose longest_pose(const Capture& capture, const Samples& samples) {
    std::vector<double> lengths;
    lengths.reserve(samples.world.size());
    for (const WorldPose& world : samples.world)
        lengths.push_back(extent_of(capture, world).sizes().maxCoeff());
    return samples.local[std::max_element(lengths.begin(), lengths.end()) - lengths.begin()];
}

/// How far the thigh and the shin are from hanging below the trunk.
Eigen::Array2d stance_of(const Figure& figure, const FigureLimb& leg, const WorldPose& world) {
    const Vec3 down = -figure.trunk(world);
    return {angle_between(leg.upper_line(world), down), angle_between(leg.lower_line(world), down)};
}

/// A bird's zero pose is no person's either, but it is how the bird moves.
bool keeps_an_animal_stance(const Figure& figure, const WorldPose& zero, const Samples& samples) {
    return std::all_of(figure.legs.begin(), figure.legs.end(), [&](const FigureLimb& leg) {
        Eigen::Array2d usual = Eigen::Array2d::Zero();
        for (const WorldPose& world : samples.world)
            usual += stance_of(figure, leg, world) / samples.world.size();
        const Eigen::Array2d own = stance_of(figure, leg, zero);
        return own.maxCoeff() >= kWidestStance && (own - usual).abs().maxCoeff() < radians(30);
    });
}

Vec3 between(const std::vector<FigureLimb>& pair, const WorldPose& world) {
    return (world[pair[0].upper].position + world[pair[1].upper].position) / 2;
}

Vec3 line_to_left(const std::vector<FigureLimb>& pair, const WorldPose& world) {
    return direction_or(
        world[pair[0].upper].position - world[pair[1].upper].position,
        direction_or(world[pair[0].lower].position - world[pair[1].lower].position, Vec3::UnitX()));
}

}  // namespace

Vec3 Figure::trunk(const WorldPose& world) const {
    return direction_or((arms.empty() ? world[top].position : between(arms, world)) - between(legs, world),
                        Vec3::UnitY());
}

Vec3 Figure::feet_to_top(const WorldPose& world) const {
    return direction_or(world[top].position - (legs[0].tip(world) + legs[1].tip(world)) / 2, Vec3::UnitY());
}

Vec3 Figure::hip_line(const WorldPose& world) const {
    return line_to_left(legs, world);
}

Vec3 Figure::shoulder_line(const WorldPose& world) const {
    return line_to_left(arms.empty() ? legs : arms, world);
}

Vec3 Figure::hinge(const WorldPose& world, const FigureLimb& limb) const {
    const bool is_leg = limb.upper == legs[0].upper || limb.upper == legs[1].upper;
    const Vec3 when_hanging = is_leg ? hip_line(world) : -shoulder_line(world);
    const Vec3 usual = turn_between(-trunk(world), limb.upper_line(world)) * when_hanging;
    // A bend under 12 degrees may be only the limb's build, and one of 28 the wrong way an estimate's error.
    const Vec3 seen = limb.bend(world);
    const double contrary = std::max(-direction_or(seen, usual).dot(usual), 0.0);
    return seen.squaredNorm() * seen + (0.01 + 0.1 * contrary) * usual;
}

bool Figure::is_standing_pose(const WorldPose& world) const {
    const Vec3 up = trunk(world);
    const Vec3 forward = hip_line(world).cross(up);
    const auto stands = [&](const FigureLimb& leg) {
        const bool points_along_shin =
            leg.toe != kNoBone &&
            std::abs(direction_or(world[leg.toe].position - leg.tip(world), forward).dot(forward)) < 0.1;
        return stance_of(*this, leg, world).maxCoeff() < kWidestStance && !points_along_shin;
    };
    const auto is_raised = [&](const FigureLimb& arm) {
        return angle_between(arm.upper_line(world), up) < radians(45);
    };
    return std::all_of(legs.begin(), legs.end(), stands) &&
           std::none_of(arms.begin(), arms.end(), is_raised) &&
           angle_between(hip_line(world), shoulder_line(world)) < radians(45);
}

Subject find_subject(const Capture& capture) {
    const Skeleton zero = capture.skeleton();
    const std::optional<Figure> at_zero = figure_in_pose(capture, zero.rest_pose());
    if (at_zero && at_zero->is_standing_pose(zero.rest_world())) return {at_zero};
    if (capture.frames == 0) return {};
    const Samples samples(capture);
    if (at_zero && keeps_an_animal_stance(*at_zero, zero.rest_world(), samples)) return {};
    const Pose moving = longest_pose(capture, samples);
    const std::size_t legs = body_in_pose(capture, moving, Vec3::UnitY()).legs.size();
    if (legs > 2)
        return {std::nullopt, body_in_pose(capture, zero.rest_pose(), Vec3::UnitY()).legs.size() == legs};
    std::optional<Figure> figure = figure_in_pose(capture, moving);
    return {figure, !figure};
}

Vec3 nearest_axis(const Vec3& vector) {
    Eigen::Index axis = 0;
    vector.cwiseAbs().maxCoeff(&axis);
    return Vec3::Unit(axis) * (vector[axis] < 0 ? -1 : 1);
}

Quat turn_to_y_up(const Vec3& up) {
    return up.y() < 0 ? turn_about(Vec3::UnitX(), kPi) : turn_between(up, Vec3::UnitY());
}

std::array<Vec3, 6> axis_directions() {
    return {Vec3::UnitY(), Vec3::UnitZ(), -Vec3::UnitY(), -Vec3::UnitZ(), Vec3::UnitX(), -Vec3::UnitX()};
}

}  // namespace animspec::bvh
