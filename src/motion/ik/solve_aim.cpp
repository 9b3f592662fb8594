#include <algorithm>
#include <cmath>

#include "motion/ik/goal.hpp"
#include "solve/lag.hpp"

namespace animspec {
namespace {

/// A head whose target passes behind it swings across this much faster than a limb would.
constexpr double kGlanceSpeed = 3;

/// The pitch and yaw that point the roll axis along `direction`.
Vec3 angles_toward(const TurnAxes& axes, const Vec3& direction) {
    return {std::atan2(-direction.dot(axes.yaw), across(direction, axes.yaw).norm()),
            signed_angle(axes.roll, direction, axes.yaw), 0};
}

/// One moment of a look, in the space of the bone's parent.
struct Look {
    Vec3 direction;
    Vec3 sky;
    Vec3 wanted;  ///< Pitch, yaw, and the roll about the line of sight.
    Vec3 posed;
    double weight = 0;
};

Quat look_turn(const TurnAxes& axes, const Vec3& angles) {
    return turn_of(axes, {angles.x(), angles.y(), 0}) * turn_about(axes.roll, angles.z());
}

Look look_at(const Program& program, const Aim& aim, const PoseView& pose, Moment moment) {
    const Quat inward = pose.parent_world(aim.bone).rotation.conjugate();
    const Quat posed_turn =
        pose.local(aim.bone).rotation * program.neutral().pose[aim.bone].rotation.conjugate();
    const Vec3 facing = posed_turn * aim.axes.roll;
    Look look{
        direction_or(inward * (target_point(program, aim.target, pose, moment) - pose.position(aim.bone)),
                     facing),
        inward * CharacterSpace::up()};
    look.posed = angles_toward(aim.axes, facing);
    look.posed.z() = twist_angle(turn_of(aim.axes, look.posed).conjugate() * posed_turn, aim.axes.roll);
    look.wanted = angles_toward(aim.axes, look.direction);
    look.wanted.z() = look.posed.z();
    look.wanted = aim.limits.clamp(look.wanted);
    look.weight = aim.influence * std::clamp(aim.target.controls.at(moment)[Target::kWeight], 0.0, 1.0);
    return look;
}

/// Keeps one of the wanted angles from flipping where the target passes behind or overhead.
void steady_look(std::vector<Look>& looks, int axis, const Clip& clip, bool circular) {
    const std::vector<Moment> moments = clip.moments();
    std::vector<AngleStep> steps(looks.size());
    for (std::size_t i = 1; i < looks.size(); ++i) {
        const double allowed = allowed_swing(angle_between(looks[i - 1].direction, looks[i].direction),
                                             moments[i - 1], clip.fps);
        steps[i] = {looks[i].wanted[axis] - looks[i - 1].wanted[axis], kGlanceSpeed * allowed};
    }
    const std::vector<double> lags = lag_behind(steps, {circular, clip.loop});
    for (std::size_t i = 0; i < looks.size(); ++i) looks[i].wanted[axis] += lags[i];
}

void stand_upright(const Aim& aim, std::vector<Look>& looks) {
    for (Look& look : looks) {
        const Quat turn = turn_of(aim.axes, {look.wanted.x(), look.wanted.y(), 0});
        look.wanted.z() = signed_angle(turn * *aim.upright, look.sky, turn * aim.axes.roll);
        look.wanted = aim.limits.clamp(look.wanted);
    }
}

}  // namespace

void solve_aim(const Program& program, const Aim& aim, Clip& clip) {
    const std::vector<Moment> moments = clip.moments();
    PoseView pose(program.skeleton(), clip);
    std::vector<Look> looks;
    for (const Moment moment : moments) {
        pose.go_to(moment);
        looks.push_back(look_at(program, aim, pose, moment));
    }
    // Half a turn left and half a turn right are the same only for a bone that makes the whole turn.
    const bool whole =
        std::all_of(looks.begin(), looks.end(), [](const Look& look) { return look.weight == 1; });
    steady_look(looks, 1, clip, whole && !aim.limits.bounds(1));
    if (aim.upright) {
        stand_upright(aim, looks);
        steady_look(looks, 2, clip, whole && !aim.limits.bounds(2));
    }
    for (std::size_t i = 0; i < moments.size(); ++i) {
        const Look& look = looks[i];
        const Quat turn = look_turn(aim.axes, look.posed + look.weight * (look.wanted - look.posed));
        clip.set_rotation(aim.bone, moments[i], turn * program.neutral().pose[aim.bone].rotation);
    }
}

}  // namespace animspec
