#include "motion/ik/goal.hpp"

namespace animspec {
namespace {

/// A lifted foot follows its pose, but not so far that its toes scrape the ground.
Quat turn_of_lifted_foot(const FootPivots& pivots, const Quat& posed, const Goal& goal) {
    constexpr double kShareOfLiftSpent = 0.5;
    const auto lowest = [&](const Quat& turn) {
        const Vec3 ball = goal.rolled.foot_turn * pivots.ball;
        const Vec3 toe_tip = ball + goal.rolled.toe_turn * (pivots.toe_tip - pivots.ball);
        return std::min(
            {(turn * (goal.rolled.foot_turn * pivots.heel)).y(), (turn * ball).y(), (turn * toe_tip).y()});
    };
    const double floor = lowest(goal.end_turn) - kShareOfLiftSpent * goal.lift;
    const auto turn_at = [&](double weight) { return slerp(posed, goal.end_turn, weight); };
    double scraping = goal.end_weight;
    if (scraping == 1 || lowest(turn_at(scraping)) >= floor) return turn_at(scraping);
    double clear = 1;
    for (int i = 0; i < 16; ++i) {
        const double middle = (scraping + clear) / 2;
        (lowest(turn_at(middle)) >= floor ? clear : scraping) = middle;
    }
    return turn_at(clear);
}

}  // namespace

ChainFinisher::ChainFinisher(const Program& program, const Chain& chain) : program_(program), chain_(chain) {
    const Limb& limb = chain.limb;
    for (BoneIndex bone = limb.tip_bone; bone >= limb.upper; bone = program.skeleton().parent(bone))
        own_.emplace_back(bone, Transform{});
    if (chain.foot && chain.foot->toe != kNoBone) own_.emplace_back(chain.foot->toe, Transform{});
}

void ChainFinisher::remember(const PoseView& pose) {
    for (auto& [bone, transform] : own_) transform = pose.local(bone);
}

void ChainFinisher::turn_end(PoseEditor& pose, const Goal& goal) const {
    const Limb& limb = chain_.limb;
    const Quat& neutral = program_.neutral().world[limb.end].rotation;
    const Quat posed_turn = pose.world(limb.end).rotation * neutral.conjugate();
    const Quat level = chain_.foot ? turn_of_lifted_foot(chain_.foot->pivots, posed_turn, goal)
                                   : slerp(posed_turn, goal.end_turn, goal.end_weight);
    pose.set_world_rotation(limb.end, level * goal.rolled.foot_turn * neutral);
    if (chain_.foot && chain_.foot->toe != kNoBone) {
        const Quat bend = level * goal.rolled.toe_turn * (level * goal.rolled.foot_turn).conjugate();
        pose.turn(chain_.foot->toe, bend);
    }
}

void ChainFinisher::finish(PoseEditor& pose, const Goal& goal) const {
    const Limb& limb = chain_.limb;
    if (limb.end != kNoBone) turn_end(pose, goal);
    if (goal.weight == 1) return;
    for (const auto& [bone, transform] : own_)
        pose.set_local(bone, blend(transform, pose.local(bone), goal.weight));
}

}  // namespace animspec
