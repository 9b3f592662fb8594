#include "formats/bvh/space.hpp"

#include <algorithm>
#include <cmath>

#include "anim/kinematics.hpp"

namespace animspec::bvh {
namespace {

/// Whether the body is over its feet, and one of them could be flat.
bool stands_along(const Figure& figure, const WorldPose& world, const Vec3& up) {
    const auto is_flat = [&](const FigureLimb& leg) {
        return leg.toe == kNoBone ||
               angle_between(world[leg.toe].position - leg.tip(world), -up) > radians(45);
    };
    return angle_between(figure.feet_to_top(world), up) < radians(35) &&
           std::any_of(figure.legs.begin(), figure.legs.end(), is_flat);
}

/// Whether the plane through the origin is just under the body.
bool rests_on_zero(const Figure& figure, const WorldPose& world, const Vec3& up) {
    const double leg = figure.leg_length(world);
    const double hips = world[figure.pelvis].position.dot(up) / leg;
    double lowest = hips;
    for (std::size_t joint = figure.pelvis; joint < world.size(); ++joint)
        lowest = std::min(lowest, world[joint].position.dot(up) / leg);
    return hips > 0.04 && lowest > -0.05 && lowest < 0.15;
}

/// No sign is proof alone: lying along Z looks like standing with Z up, but for the floor and the travel.
double evidence_for_up(const Figure& figure, const Samples& samples, const Vec3& up, bool is_expected) {
    double standing = 0;
    double on_zero = 0;
    Eigen::AlignedBox1d heights;
    const double share = 1 / static_cast<double>(samples.world.size());
    for (const WorldPose& world : samples.world) {
        if (stands_along(figure, world, up)) standing += share;
        if (rests_on_zero(figure, world, up)) on_zero += share;
        heights.extend(Eigen::Matrix<double, 1, 1>(world[figure.pelvis].position.dot(up)));
    }
    if (standing == 0 && !is_expected) return 0;
    const bool travels_along = heights.sizes()[0] > 2 * figure.leg_length(samples.world.front());
    const double ever_stands = std::min(standing / 0.1, 1.0);
    return ever_stands + 0.5 * standing + 1.2 * on_zero + (is_expected ? 0.4 : 0) - (travels_along ? 1.2 : 0);
}

std::vector<double> sorted_lows(const Capture& capture, BoneIndex first) {
    const Samples samples(capture);
    std::vector<double> lows;
    lows.reserve(samples.world.size());
    for (const WorldPose& world : samples.world) lows.push_back(extent_of(capture, world, first).min().y());
    std::sort(lows.begin(), lows.end());
    return lows;
}

/// The joint whose position channels hold the body up.
BoneIndex carrier_of(const Capture& capture, const Subject& subject) {
    BoneIndex joint = subject.figure ? subject.figure->pelvis : 0;
    while (joint > 0 && capture.joints[joint].translations.size() == 1)
        joint = capture.joints[joint].bone.parent;
    return joint;
}

}  // namespace

bool is_left_handed(const Capture& capture, const Figure& figure) {
    const Samples samples(capture);
    double knees = 0;
    double toes = 0;
    for (const WorldPose& world : samples.world) {
        const Vec3 left = figure.hip_line(world);
        for (const FigureLimb& leg : figure.legs) {
            knees += leg.bend(world).dot(left) / (2 * static_cast<double>(samples.world.size()));
            if (leg.toe != kNoBone)
                toes += (world[leg.toe].position - leg.tip(world)).cross(leg.lower_line(world)).dot(left);
        }
    }
    // Straight knees may be a little overstretched, and a bird's bend backward above toes that point forward.
    const bool has_toes = figure.legs[0].toe != kNoBone;
    return has_toes ? toes < 0 && knees < 0 : knees < -std::sin(radians(12));
}

Vec3 find_up(const Capture& capture, const Subject& subject) {
    Vec3 best = Vec3::UnitY();
    const Figure& figure = subject.figure.value();
    const Vec3 zero_up =
        subject.zero_pose_is_sound ? nearest_axis(figure.feet_to_top(capture.skeleton().rest_world())) : best;
    const Samples samples(capture);
    double most = 0;
    for (const Vec3& up : axis_directions()) {
        const double evidence = evidence_for_up(figure, samples, up, up == Vec3::UnitY() || up == zero_up);
        if (evidence <= most) continue;
        most = evidence;
        best = up;
    }
    return best;
}

double find_unit(const Capture& capture, const Subject& subject) {
    constexpr double kAdultLeg = 0.85;
    constexpr double kLargestInMetres = 20;
    const WorldPose rest = capture.skeleton().rest_world();
    if (!subject.figure) return extent_of(capture, rest).sizes().maxCoeff() > kLargestInMetres ? 0.01 : 1;
    const double leg = subject.figure->leg_length(rest);
    for (const double unit : {1.0, 0.01, 0.001, 0.0254}) {
        if (leg * unit > 0.55 && leg * unit < 1.15) return unit;
    }
    return leg > 1e-9 ? kAdultLeg / leg : 1;
}

void ground_pinned_hips(Capture& capture, const Figure& figure) {
    const Samples samples(capture);
    const auto is_pinned = [&](const WorldPose& world) { return world[figure.pelvis].position.isZero(1e-4); };
    if (capture.frames < 2 || !std::all_of(samples.world.begin(), samples.world.end(), is_pinned)) return;
    const Skeleton skeleton = capture.skeleton();
    Keys<Eigen::Vector3f> lifted;
    for (std::size_t frame = 0; frame < capture.frames; ++frame) {
        const Pose pose = capture.pose_at(frame);
        const double lowest = extent_of(capture, world_pose(skeleton, pose)).min().y();
        lifted.emplace_back((pose.front().translation - lowest * Vec3::UnitY()).cast<float>());
    }
    capture.joints.front().translations = std::move(lifted);
}

double find_floor(const Capture& capture, const Subject& subject) {
    const double size = extent_of(capture, capture.skeleton().rest_world()).sizes().maxCoeff();
    const std::vector<double> lows = sorted_lows(capture, carrier_of(capture, subject));
    // A rest pose from the motion has its feet as they are when planted, so the floor must be where they are
    // then.
    if (!subject.zero_pose_is_sound) return lows[lows.size() / 10];
    const bool touches_zero =
        std::any_of(lows.begin(), lows.end(), [&](double low) { return std::abs(low) < 0.002 * size; });
    return touches_zero ? 0 : lows[lows.size() / 4];
}

void put_on_floor(Capture& capture, const Subject& subject, double floor) {
    Joint& root = capture.joints.front();
    for (Eigen::Vector3f& key : root.translations) key.y() -= static_cast<float>(floor);
    root.bone.rest.translation = Vec3(0, root.at(0).translation.y(), 0);

    const Skeleton skeleton = capture.skeleton();
    const BoneIndex carrier = carrier_of(capture, subject);
    Pose rest = skeleton.rest_pose();
    PoseEditor(skeleton, rest)
        .move(carrier, -extent_of(capture, skeleton.rest_world(), carrier).min().y() * Vec3::UnitY());
    capture.set_rest(rest);
}

}  // namespace animspec::bvh
