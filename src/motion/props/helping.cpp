#include "motion/props/helping.hpp"

#include <algorithm>

namespace animspec {
namespace {

TargetKey key_that_rides(HandKeys& hand, TargetKey key, const Placement& placed, BoneIndex anchor,
                         const PoseView& pose) {
    hand.place(key, placed * hand.palm.wrist, anchor, pose);
    key.hold = hand.add_hold(placed, anchor, pose);
    key.angles.reset();
    return key;
}

}  // namespace

void go_along(const Helping& helping, const Skeleton& skeleton, Rehearsal& rehearsal,
              std::deque<TargetKeySpec>& added) {
    HandKeys& hand = *helping.hand;
    const HandKeys& leader = *helping.leader;
    // Two hands cannot each wait for the other.
    if (std::ranges::any_of(leader.keys, [&](const TargetKey& key) {
            return key.spot && skeleton.carries(hand.limb().upper, key.spot->anchor);
        }))
        return;
    const TargetKey& grab = helping.grab;
    const int release = hand.next_release(grab.frame());
    if (release - grab.frame() < 3) return;

    Pose posed = rehearsal.at(grab.frame());
    const Placement led = leader.hand_at(grab.frame(), posed);
    const BoneIndex anchor = leader.limb().tip_bone;
    PoseEditor pose(skeleton, posed);
    pose.set_world_rotation(anchor, led.turn * skeleton.rest_world()[anchor].rotation);
    pose.move(anchor, led * skeleton.rest_position(anchor) - pose.position(anchor));
    const TargetKey riding = key_that_rides(hand, grab, helping.placed, anchor, pose);

    std::erase_if(hand.keys,
                  [&](const TargetKey& key) { return key.frame() > grab.frame() && key.frame() < release; });
    const auto add_riding_key = [&](int frame) {
        TargetKey key = riding;
        added.emplace_back(*grab.written).frame = frame;
        key.written = &added.back();
        hand.keys.insert(std::ranges::upper_bound(hand.keys, frame, {}, &TargetKey::frame), key);
    };
    add_riding_key(grab.frame() + 1);
    if (release == Prop::Carry::kNever) return;
    add_riding_key(release - 1);
    const Placement left = leader.hand_at(release, rehearsal.at(release)) * led.inverse() * helping.placed;
    for (TargetKey& key : hand.keys) {
        if (key.frame() == release) key = key_that_rides(hand, key, left, kNoBone, pose);
    }
}

}  // namespace animspec
