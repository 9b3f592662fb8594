// A gait's legs. They are solved after the poses, so that the feet keep to the ground whatever the hips do.
#include <algorithm>
#include <cmath>

#include "motion/passes.hpp"

namespace animspec {
namespace {

/// A leg is never stretched beyond this share of its length, or its knee would snap straight.
constexpr double kStraightest = 0.993;

struct Footfall {
    Vec3 ankle;
    RolledFoot rolled;
};

/// Onto the heel, flat for over half the stance, up onto the ball, and back to the heel in the air.
double roll_in_step(const Gait& gait, double stance_share, double swing_share) {
    const double heel = radians(gait.runs ? 8 : 20);
    const double ball = radians(45);
    if (swing_share > 0) return ball - (ball + heel) * smoothstep((swing_share - 0.1) / 0.8);
    return ball * std::pow(std::max(stance_share - 0.68, 0.0) / 0.32, 1.3) -
           heel * (1 - smoothstep(stance_share / 0.13));
}

Footfall footfall_at(const Program& program, const Gait& gait, std::size_t index, double phase) {
    const Leg& leg = program.body->legs[index];
    const double age = phase - gait.feet[index].landing - std::floor(phase - gait.feet[index].landing);
    const double swing = std::max(age - gait.stance, 0.0) / (1 - gait.stance);
    // The swing is added to the ground's own motion, so that the foot leaves and lands at the ground's pace.
    // A foot that rolls off its ball reaches further behind than ahead.
    const double centre = leg.end == kNoBone ? 0.5 : 0.47;
    Vec3 spot = horizontal(leg.ankle) +
                gait.direction * gait.stride * (centre * gait.stance - age + smoothstep(swing));
    spot.y() = program.ground.height_at(spot);
    const double rise = std::sin(kPi * swing * (1.35 - 0.35 * swing));
    const double rolls = leg.end == kNoBone ? 0
                                            : std::max(gait.direction.dot(program.body->space.forward), 0.0) *
                                                  std::min(1.4 * gait.effort, 1.0);
    const RolledFoot rolled = roll_foot(gait.feet[index].pivots, program.body->space,
                                        rolls * roll_in_step(gait, age / gait.stance, swing), 0);
    const Vec3 above_spot =
        (leg.ankle.y() - program.body->ground) * CharacterSpace::up() + rolled.ankle_shift;
    return {spot + program.ground.tilt() * above_spot +
                gait.step_height * rise * (0.5 + 0.5 * rise) * CharacterSpace::up(),
            rolled};
}

/// One drop for the whole cycle keeps the hips' rise and fall as smooth as it was made.
double drop_for_cycle(const Program& program, const Clip& clip, const std::vector<Moment>& moments,
                      const std::vector<Footfall>& footfalls) {
    const PoseView rest(program.skeleton(), program.skeleton().rest_pose());
    PoseView pose(program.skeleton(), clip);
    double drop = 0;
    for (std::size_t index = 0; index < program.body->legs.size(); ++index) {
        const Limb& leg = program.body->legs[index];
        const double reach = kStraightest * leg.reach(rest);
        for (std::size_t i = 0; i < moments.size() && leg.lower != kNoBone; ++i) {
            pose.go_to(moments[i]);
            const Vec3 down =
                footfalls[i * program.body->legs.size() + index].ankle - pose.position(leg.upper);
            drop = std::max(
                drop, -down.y() - std::sqrt(std::max(reach * reach - horizontal(down).squaredNorm(), 0.0)));
        }
    }
    return drop;
}

void step_leg(const Program& program, PoseEditor& pose, std::size_t index, const Footfall& footfall) {
    const Skeleton& skeleton = program.skeleton();
    const Leg& leg = program.body->legs[index];
    // What poses add to the leg itself is set aside, and goes on top of the step.
    std::vector<std::pair<BoneIndex, Quat>> added;
    for (const BoneIndex bone : {leg.upper, leg.lower, leg.end, leg.toe}) {
        if (bone == kNoBone || !program.named.has(bone, Channel::Rotation)) continue;
        added.emplace_back(bone, pose.local(bone).rotation * skeleton[bone].rest.rotation.conjugate());
        pose.set_local_rotation(bone, skeleton[bone].rest.rotation);
    }
    reach_for(pose, leg, footfall.ankle);
    const Quat tilt = program.ground.tilt();
    if (leg.end != kNoBone)
        pose.set_world_rotation(leg.end,
                                tilt * footfall.rolled.foot_turn * skeleton.rest_world()[leg.end].rotation);
    if (leg.toe != kNoBone)
        pose.set_world_rotation(leg.toe,
                                tilt * footfall.rolled.toe_turn * skeleton.rest_world()[leg.toe].rotation);
    for (const auto& [bone, turn] : added) pose.set_local_rotation(bone, turn * pose.local(bone).rotation);
}

void apply_gait_to_legs(const Program& program, const Gait& gait, Take& take) {
    Clip& clip = take.clip;
    take.contacts.pace.assign(clip.frame_count(), -gait.direction * gait.stride / clip.last_frame());
    const std::vector<Moment> moments = clip.moments();
    std::vector<Footfall> footfalls;
    footfalls.reserve(moments.size() * program.body->legs.size());
    for (const Moment moment : moments) {
        const double phase = static_cast<double>(moment.frame % clip.last_frame()) / clip.last_frame();
        for (std::size_t leg = 0; leg < program.body->legs.size(); ++leg)
            footfalls.push_back(footfall_at(program, gait, leg, phase));
    }
    const double drop = drop_for_cycle(program, clip, moments, footfalls);
    PoseEditor pose(program.skeleton(), clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        pose.move(program.body->pelvis, -drop * CharacterSpace::up());
        for (std::size_t leg = 0; leg < program.body->legs.size(); ++leg)
            step_leg(program, pose, leg, footfalls[i * program.body->legs.size() + leg]);
    }
}

}  // namespace

Pass gait_legs_pass(Binder& binder) {
    if (!binder.gait) return {};
    return [gait = *binder.gait](const Program& program, Take& take) {
        apply_gait_to_legs(program, gait, take);
    };
}

}  // namespace animspec
