// Poses the body and legs so that the feet are where the plan puts them.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/ground/footing.hpp"
#include "motion/stages.hpp"

namespace animspec {
namespace {

/// A foot further out than this share of its leg is dragged along: the body will not sink to the floor for
/// it.
constexpr double kWidestStance = 0.9;
/// A foot this high no longer pulls the body down. For hips at 0.95 m.
constexpr double kFreeClearance = 0.1;

/// How far the hip must drop for the leg to reach `ankle`, which is drawn in first if it is too far out.
double drop_to_reach(const PoseView& pose, const Limb& leg, double body_rise, Vec3& ankle) {
    const Vec3& hip = pose.position(leg.upper);
    const double reach = leg.reach(pose);
    const Vec3 outward = horizontal(ankle - hip);
    const double out =
        std::min(outward.norm(), std::max(kWidestStance * reach, horizontal(leg.tip(pose) - hip).norm()));
    if (out < outward.norm()) ankle -= outward * (1 - out / outward.norm());
    return hip.y() + body_rise - ankle.y() - std::sqrt(std::max(0.0, reach * reach - out * out));
}

double further_drop(const Program& program, const PoseView& pose, Footing& footing) {
    double drop = 0;
    // A leg with no knee cannot be shortened, so it holds the body up.
    double allowed = std::numeric_limits<double>::max();
    for (std::size_t foot = 0; foot < footing.feet.size(); ++foot) {
        const Limb& leg = program.legs[foot];
        FootGoal& goal = footing.feet[foot];
        const double needed = drop_to_reach(pose, leg, footing.body_rise, goal.ankle);
        const double grounded = 1 - smoothstep(goal.clearance / (kFreeClearance * program.body_scale()));
        drop = std::max(drop, needed * grounded * (1 - footing.airborne));
        if (leg.lower == kNoBone) allowed = std::min(allowed, needed + goal.clearance);
    }
    return std::min(drop, allowed);
}

void pose_leg(const Program& program, PoseEditor& pose, std::size_t leg_index, const FootGoal& goal) {
    const Limb& leg = program.legs[leg_index];
    reach_for(pose, leg, goal.ankle);
    if (leg.end == kNoBone) return;
    const Quat sole_rotation = goal.turn * program.skeleton().rest_world()[leg.end].rotation;
    if (leg.lower != kNoBone && goal.held > 0) {
        const Vec3 line = direction_or(goal.ankle - pose.position(leg.upper), -CharacterSpace::up());
        roll_limb(pose, leg,
                  goal.held * knee_roll_toward_foot(program.skeleton(), leg, line, leg.in_world(pose).hinge,
                                                    goal.turn));
    }
    place_end(pose, leg, sole_rotation);
    const BoneIndex toe = program.rig->legs[leg_index].toe;
    if (toe != kNoBone && goal.held > 0)
        pose.set_local_rotation(
            toe, slerp(pose.local(toe).rotation, program.skeleton()[toe].rest.rotation, goal.held));
}

void stand(const Program& program, PoseEditor& pose, Footing& footing) {
    const double rise = footing.body_rise - further_drop(program, pose, footing);
    pose.move(program.body(), rise * CharacterSpace::up());
    for (std::size_t foot = 0; foot < footing.feet.size(); ++foot)
        pose_leg(program, pose, foot, footing.feet[foot]);
}

}  // namespace

void keep_ground_contact(const Program& program, Baked& baked) {
    if (!program.ground_contact) return;
    Clip& clip = baked.clip;
    for (const Limb& leg : program.legs) {
        std::vector<double>& turns = baked.posed_knees.emplace_back();
        for (const Pose& pose : clip.poses)
            turns.push_back(leg.lower == kNoBone ? 0 : leg.hinge_turn(program.skeleton(), pose));
    }
    const Survey survey = survey_feet(program, clip);
    const std::vector<Pinning> pinnings = pin_feet(program, survey);
    std::vector<Footing> footings = plan_footing(program, survey, pinnings);

    PoseEditor pose(program.skeleton(), clip.poses.front());
    for (int i = 0; i < survey.size(); ++i) {
        pose.edit(clip.at(survey.moments[i]));
        stand(program, pose, footings[i]);
    }
    if (survey.cyclic) clip.poses.back() = clip.poses.front();

    for (std::size_t foot = 0; foot < pinnings.size(); ++foot) {
        for (const Run& run : pinnings[foot].stances) {
            baked.stances.push_back({foot, {survey.frame_at(run.first), survey.frame_at(run.last())}});
        }
    }
}

}  // namespace animspec
