#include "motion/touch/hand_keys.hpp"

#include <algorithm>

#include "anim/world_turn.hpp"
#include "base/text.hpp"
#include "motion/ik/goal.hpp"

namespace animspec {
namespace {

bool touches_a_palm(const TargetKey& key) {
    return key.written->touch && key.written->touch->value.part == BodyPlace::Palm;
}

/// Whether the keys on both sides of a frame do.
bool is_on_a_palm_at(const HandKeys& hand, int frame) {
    const auto next = std::ranges::lower_bound(hand.keys, frame, {}, &TargetKey::frame);
    if (next == hand.keys.end()) return touches_a_palm(hand.keys.back());
    return touches_a_palm(*next) &&
           (next->frame() == frame || next == hand.keys.begin() || touches_a_palm(*(next - 1)));
}

/// A hand on the body, in the standing pose.
struct Laid {
    Placement hand;
    BoneIndex anchor = kNoBone;
};

void report_missing_place(Binder& binder, const TargetKey& key) {
    binder.diagnostics.add(Code::InvalidValue, key.written->touch->origin,
                           "this rig has no such place to touch",
                           "`animspec inspect` shows the parts that were found; name others in \"bone_map\"");
}

std::optional<Laid> lay_on_palm(Binder& binder, const HandKeys& hand, const TargetKey& key,
                                const std::vector<HandKeys>& hands) {
    const Body& body = binder.body;
    const Side side = key.written->touch->value.side;
    if (side == hand.limb().side) {
        binder.diagnostics.add(Code::InvalidValue, key.written->touch->origin,
                               "a hand cannot touch its own palm",
                               side == Side::Left ? "name \"palm_R\"" : "name \"palm_L\"");
        return std::nullopt;
    }
    const auto other = std::ranges::find(body.arms, side, &Limb::side);
    if (other == body.arms.end() || other->lower == kNoBone) {
        report_missing_place(binder, key);
        return std::nullopt;
    }
    const int other_arm = static_cast<int>(other - body.arms.begin());
    const auto keyed = std::ranges::find(hands, other_arm, &HandKeys::arm);
    if (keyed != hands.end() && is_on_a_palm_at(*keyed, key.frame()))
        return Laid{clapping_hand(body, hand.arm),
                    body.skeleton().common_ancestor(other->upper, hand.limb().upper)};
    return Laid{placement_of({body.skeleton(), body.standing.pose}, other->tip_bone) *
                    palm_to_palm(hand.palm, palm_of(body, other_arm)),
                other->tip_bone};
}

std::optional<Laid> lay_on_patch(Binder& binder, const HandKeys& hand, const TargetKey& key) {
    const std::optional<Patch> patch = patch_for(binder, hand, key);
    if (!patch) return std::nullopt;
    std::optional<Quat> turn = hand.stated_turn(key);
    if (turn) *turn *= hand.neutral_from_rest();
    const Body& body = binder.body;
    Laid laid{lay_hand(body, hand.arm, *patch, turn), patch->anchor};
    // A short arm on a stout body touches as far round as it gets.
    const auto lacking = [&](const Laid& tried) {
        return shortfall(body, hand.limb(), tried.hand * hand.palm.wrist);
    };
    for (int round = 10; round <= 70 && patch->moves_with_the_shoulder && lacking(laid) > 0; round += 10) {
        const Patch nearer =
            find_patch(body, key.written->touch->value, hand.limb(), radians(round)).value_or(*patch);
        const Laid tried{lay_hand(body, hand.arm, nearer, turn), nearer.anchor};
        if (lacking(tried) < lacking(laid)) laid = tried;
    }
    return laid;
}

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

int HandKeys::add_hold(const Placement& hand, BoneIndex anchor, const PoseView& pose, bool stays_upright) {
    constexpr double kStandOff = 0.3;
    const Quat inward = turn_since(binder_.program.neutral().world, pose, anchor).conjugate();
    // What is grabbed stands on something, which the hand clears by coming from above too.
    const Vec3 away = (stays_upright ? CharacterSpace::up() : Vec3(0, 0, 0)) - hand.turn * palm.facing;
    holds_.push_back({anchor, inward * hand.turn * neutral_from_rest().conjugate(),
                      inward * (kStandOff * palm.length * away), stays_upright});
    return static_cast<int>(holds_.size()) - 1;
}

void HandKeys::place(TargetKey& key, const Vec3& wrist, BoneIndex anchor, const PoseView& pose) const {
    const Quat inward = turn_since(binder_.program.neutral().world, pose, anchor).conjugate();
    key.spot = {anchor, false, key.written->origin, inward * (wrist - pose.position(anchor))};
}

Target HandKeys::target() const {
    Target made = make_target(binder_.program, name(), keys);
    made.holds = holds_;
    made.rest = chain_.target->rest;
    return made;
}

Placement HandKeys::hand_at(int frame) const {
    const Program& program = binder_.program;
    const Target keyed = target();
    Pose posed = posed_at(program, frame);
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

std::optional<Patch> patch_for(Binder& binder, const HandKeys& hand, const TargetKey& key) {
    std::optional<Patch> patch = find_patch(binder.body, key.written->touch->value, hand.limb());
    if (!patch) report_missing_place(binder, key);
    return patch;
}

void place_touch(Binder& binder, HandKeys& hand, std::size_t index, const std::vector<HandKeys>& hands) {
    TargetKey& key = hand.keys[index];
    const bool is_palm = touches_a_palm(key);
    const std::optional<Laid> laid =
        is_palm ? lay_on_palm(binder, hand, key, hands) : lay_on_patch(binder, hand, key);
    if (!laid) return;
    const PoseView standing(binder.body.skeleton(), binder.body.standing.pose);
    hand.place(key, laid->hand * hand.palm.wrist, laid->anchor, standing);
    if (key.written->location) key.spot->point += binder.world_vector(*key.written->location);
    if (!is_palm) key.angles.reset();
    const TargetKey& before = hand.keys[std::max<std::size_t>(index, 1) - 1];
    const bool stays = before.hold != Target::kNoHold && before.written->touch && !before.written->release &&
                       before.written->touch->value == key.written->touch->value &&
                       before.spot->anchor == laid->anchor &&
                       hand.stated_turn(before) == hand.stated_turn(key);
    key.hold = stays ? before.hold : hand.add_hold(laid->hand, laid->anchor, standing);
}

}  // namespace animspec
