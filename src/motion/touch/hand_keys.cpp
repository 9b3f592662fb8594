#include "motion/touch/hand_keys.hpp"

#include <algorithm>

#include "anim/world_turn.hpp"
#include "motion/ik/goal.hpp"

namespace animspec {
namespace {

constexpr double kStandOff = 0.3;  // In lengths of the hand.

}  // namespace

HandKeys::HandKeys(Binder& binder, Chain& chain, int arm_index, std::vector<TargetKey> written)
    : arm(arm_index),
      palm(palm_of(binder.body, arm)),
      keys(std::move(written)),
      binder_(binder),
      chain_(chain) {
    // With no hand bone, a chain may end in a finger, which must not be turned as if it were the hand.
    chain.limb.end = limb().end;
    chain.limb.tip_bone = limb().tip_bone;
    chain.limb.tip_local = limb().tip_local;
    chain.target->rest = limb().tip(binder.program.neutral_view());
}

std::optional<Quat> HandKeys::stated_turn(const TargetKey& key) const {
    if (!key.written->rotation) return std::nullopt;
    return turn_of(target_axes(binder_.body.space), to_radians(key.written->rotation->value));
}

Quat HandKeys::neutral_from_rest() const {
    return turn_from_rest(binder_.program.neutral_view(), limb().tip_bone);
}

int HandKeys::add_hold(const Placement& hand, BoneIndex anchor, const PoseView& pose) {
    const Quat inward = turn_since(binder_.program.neutral().world, pose, anchor).conjugate();
    holds_.push_back({anchor, inward * hand.turn * neutral_from_rest().conjugate(),
                      inward * hand.turn * (-kStandOff * palm.length * palm.facing)});
    return static_cast<int>(holds_.size()) - 1;
}

int HandKeys::add_grasp(const Quat& turn, double heading) {
    // What is grabbed stands on something, which the hand clears by coming from above too.
    const Vec3 away = CharacterSpace::up() - turn * palm.facing;
    holds_.push_back(
        {kNoBone, turn * neutral_from_rest().conjugate(), kStandOff * palm.length * away, true, heading});
    return static_cast<int>(holds_.size()) - 1;
}

void HandKeys::place(TargetKey& key, const Vec3& wrist, BoneIndex anchor, const PoseView& pose) const {
    const Quat inward = turn_since(binder_.program.neutral().world, pose, anchor).conjugate();
    key.spot = {anchor, false, key.written->origin, inward * (wrist - pose.position(anchor))};
}

bool HandKeys::steers_after(std::size_t grab) const {
    for (std::size_t later = grab + 1; later < keys.size(); ++later) {
        const TargetKeySpec& key = *keys[later].written;
        if (key.frame > keys[grab].frame() && (key.location || key.touch || key.rotation)) return true;
        if (key.release) break;
    }
    return false;
}

int HandKeys::next_release(int frame) const {
    const auto found = std::ranges::find_if(
        keys, [frame](const TargetKey& key) { return key.written->release && key.frame() > frame; });
    return found == keys.end() ? Prop::Carry::kNever : found->frame();
}

Target HandKeys::target() const {
    Target made = make_target(binder_.program, name(), keys);
    made.holds = holds_;
    made.rest = chain_.target->rest;
    return made;
}

Placement HandKeys::hand_at(int frame, Pose posed) const {
    const Program& program = binder_.program;
    const Target keyed = target();
    PoseEditor pose(program.skeleton(), posed);
    const auto controls = keyed.controls.at({frame});
    if (keyed.paths.empty() || controls[Target::kWeight] < 0.5) return placement_of(pose, limb().tip_bone);
    const Vec3 wrist = target_point(program, keyed, pose, {frame});
    reach_for(pose, limb(), wrist);
    const Quat turn = controls[Target::kRotationWeight] < 0.5 || limb().end == kNoBone
                          ? turn_from_rest(pose, limb().tip_bone)
                          : keyed_turn(program, keyed, pose, {frame}) * neutral_from_rest();
    return {turn, wrist - turn * palm.wrist};
}

}  // namespace animspec
