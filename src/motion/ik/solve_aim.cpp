#include <algorithm>
#include <cmath>

#include "motion/ik/goal.hpp"
#include "solve/jumps.hpp"

namespace animspec {
namespace {

/// How long a bone takes to come round when its target passes behind it.
constexpr double kComeRoundSeconds = 0.7;
/// It does so only for a target that goes this far past straight behind.
constexpr double kBehindMargin = radians(20);
/// A target that is nearer than this sweeps past faster than anything could follow.
constexpr double kNearestFollowed = 0.4;

/// The pitch and yaw that point the roll axis along `direction`.
Vec3 angles_toward(const TurnAxes& axes, const Vec3& direction) {
    return {std::atan2(-direction.dot(axes.yaw), across(direction, axes.yaw).norm()),
            signed_angle(axes.roll, direction, axes.yaw), 0};
}

Quat look_turn(const TurnAxes& axes, const Vec3& angles) {
    return turn_of(axes, {angles.x(), angles.y(), 0}) * turn_about(axes.roll, angles.z());
}

/// One moment of a look, in the space of the bone's parent.
struct Look {
    Vec3 to_target;
    Vec3 sky;
    Quat posed;  ///< From neutral.
    double weight = 0;
    double allowed = 0;  ///< How far the bone may turn on the way here.
};

std::vector<Look> looks_of(const Program& program, const Aim& aim, const Clip& clip) {
    const std::vector<Moment> moments = clip.moments();
    PoseView pose(program.skeleton(), clip);
    std::vector<Look> looks;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        const Quat inward = pose.parent_world(aim.bone).rotation.conjugate();
        Look look{inward * (target_point(program, aim.target, pose, moments[i]) - pose.position(aim.bone)),
                  inward * CharacterSpace::up(),
                  pose.local(aim.bone).rotation * program.neutral().pose[aim.bone].rotation.conjugate(),
                  aim.influence * std::clamp(aim.target.controls.at(moments[i])[Target::kWeight], 0.0, 1.0)};
        if (look.to_target.norm() < 1e-9) look.to_target = 1e-8 * (look.posed * aim.axes.roll);
        if (i > 0) {
            const Vec3& before = looks.back().to_target;
            const double nearness = std::min(before.norm(), look.to_target.norm()) / program.body->scale();
            const double sweep =
                (look.to_target - before).norm() / (kNearestFollowed * program.body->scale());
            const double motion = std::min(angle_between(before, look.to_target), sweep) *
                                  smoothstep(nearness / kNearestFollowed);
            look.allowed = allowed_swing(motion, moments[i - 1], clip.fps);
        }
        looks.push_back(look);
    }
    return looks;
}

/// Turns each flip of one of the angles into an eased turn.
void steady(std::vector<Vec3>& angles, int axis, const std::vector<Look>& looks, const Clip& clip,
            bool circular) {
    std::vector<AngleStep> steps(looks.size());
    for (std::size_t i = 1; i < looks.size(); ++i)
        steps[i] = {angles[i][axis] - angles[i - 1][axis], looks[i].allowed};
    const int reach = std::max(static_cast<int>(std::lround(kComeRoundSeconds / 2 * clip.fps)), 1);
    const std::vector<double> offsets = spread_jumps(steps, reach, {circular, clip.loop});
    for (std::size_t i = 0; i < looks.size(); ++i) angles[i][axis] += offsets[i];
}

/// Half a turn left and half a turn right are the same only for a bone that makes the whole turn.
bool goes_round(const Aim& aim, const std::vector<Look>& looks, int axis) {
    return aim.limits.high[axis] - aim.limits.low[axis] > 2 * kPi - 1e-9 &&
           std::all_of(looks.begin(), looks.end(), [](const Look& look) { return look.weight == 1; });
}

/// Overhead every heading is as good as any other, so a bone that cannot look there comes back to the front.
double share_of_heading(const Aim& aim, double pitch) {
    const double left_over = kPi / 2 - std::abs(aim.limits.clamp({pitch, 0, 0}).x());
    return left_over > 1e-6 ? smoothstep((kPi / 2 - std::abs(pitch)) / std::min(left_over, radians(30))) : 1;
}

/// Pitch and yaw, within the aim's limits.
std::vector<Vec3> lines_of_sight(const Aim& aim, const std::vector<Look>& looks, const Clip& clip) {
    std::vector<Vec3> angles;
    std::vector<double> headings;
    headings.reserve(looks.size());
    for (const Look& look : looks)
        headings.push_back(angles.emplace_back(angles_toward(aim.axes, look.to_target)).y());
    const bool circular = goes_round(aim, looks, 1);
    if (!circular) {
        headings = without_dither(std::move(headings), kBehindMargin, clip.loop);
        for (std::size_t i = 0; i < looks.size(); ++i) {
            const double heading = std::clamp(headings[i], aim.limits.low.y(), aim.limits.high.y());
            angles[i].y() = heading * share_of_heading(aim, angles[i].x());
        }
    }
    const auto clamp_sight = [&] {
        for (Vec3& each : angles) each.head<2>() = aim.limits.clamp(each).head<2>();
    };
    clamp_sight();
    steady(angles, 0, looks, clip, false);
    steady(angles, 1, looks, clip, circular);
    if (!circular) clamp_sight();
    return angles;
}

/// As a head or a turret does it: by a nod and a turn.
std::vector<Quat> turns_by_angles(const Aim& aim, const std::vector<Look>& looks, const Clip& clip) {
    std::vector<Vec3> wanted = lines_of_sight(aim, looks, clip);
    std::vector<Vec3> posed;
    for (std::size_t i = 0; i < looks.size(); ++i) {
        Vec3& own = posed.emplace_back(angles_toward(aim.axes, looks[i].posed * aim.axes.roll));
        own.z() = twist_angle(turn_of(aim.axes, own).conjugate() * looks[i].posed, aim.axes.roll);
        const Quat turn = turn_of(aim.axes, wanted[i]);
        const double roll =
            aim.upright ? signed_angle(turn * *aim.upright, looks[i].sky, turn * aim.axes.roll) : own.z();
        wanted[i].z() = std::clamp(roll, aim.limits.low.z(), aim.limits.high.z());
    }
    if (aim.upright) steady(wanted, 2, looks, clip, goes_round(aim, looks, 2));
    std::vector<Quat> turns;
    for (std::size_t i = 0; i < looks.size(); ++i)
        turns.push_back(look_turn(aim.axes, posed[i] + looks[i].weight * (wanted[i] - posed[i])));
    return turns;
}

/// As a limb does it: by the shortest swing, which does not wring it.
std::vector<Quat> turns_by_swing(const Aim& aim, const std::vector<Look>& looks) {
    std::vector<Quat> turns;
    for (const Look& look : looks) {
        const Quat swing = turn_between(look.posed * aim.axes.roll, look.to_target);
        turns.push_back(slerp(Quat::Identity(), swing, look.weight) * look.posed);
    }
    return turns;
}

/// Where the aim is faded out, the pose stays as it is, in range or not.
void keep_to_range(const Body& body, const Aim& aim, const std::vector<Look>& looks, Clip& clip) {
    const JointRange& joint = *aim.range;
    const std::vector<Moment> moments = clip.moments();
    PoseView pose(body.skeleton(), clip);
    std::vector<Vec3> angles;
    std::vector<Vec3> used;
    const auto held = [&](std::size_t i) {
        constexpr double kFullyHeld = 0.1;
        return Vec3(angles[i] + smoothstep(looks[i].weight / kFullyHeld) *
                                    (joint.within(angles[i], used[i]) - angles[i]));
    };
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        angles.push_back(joint.angles_in(pose));
        used.push_back(range_used(body, joint, pose));
        angles[i] = held(i);
    }
    // A look has been steadied already.
    for (int axis = 0; axis < 3 && aim.swings; ++axis) steady(angles, axis, looks, clip, false);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        if (looks[i].weight > 0) clip.set_rotation(aim.bone, moments[i], joint.rotation_for(held(i), pose));
    }
}

}  // namespace

void solve_aim(const Program& program, const Aim& aim, Clip& clip) {
    std::vector<Look> looks = looks_of(program, aim, clip);
    const std::vector<Quat> turns =
        aim.swings ? turns_by_swing(aim, looks) : turns_by_angles(aim, looks, clip);
    const std::vector<Moment> moments = clip.moments();
    for (std::size_t i = 0; i < moments.size(); ++i)
        clip.set_rotation(aim.bone, moments[i], turns[i] * program.neutral().pose[aim.bone].rotation);
    // A fade or a pose may move a limb as fast as it likes.
    for (std::size_t i = 1; i < looks.size() && aim.swings; ++i)
        looks[i].allowed += 2 * angle_between(looks[i - 1].posed, looks[i].posed) +
                            2 * kPi * std::min(std::abs(looks[i].weight - looks[i - 1].weight), 0.5);
    if (aim.range != nullptr) keep_to_range(*program.body, aim, looks, clip);
}

}  // namespace animspec
