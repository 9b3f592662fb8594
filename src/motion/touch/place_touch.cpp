// Gives a key that touches its place on the body.
#include <algorithm>
#include <limits>

#include "motion/touch/hand_keys.hpp"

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

/// The frames through which a hand stays on the place that a key touches.
std::pair<int, int> stay_of(const HandKeys& hand, std::size_t index) {
    const auto is_there = [&](std::size_t other) {
        const auto& touch = hand.keys[other].written->touch;
        return touch && touch->value == hand.keys[index].written->touch->value;
    };
    std::size_t first = index;
    std::size_t last = index;
    while (first > 0 && is_there(first - 1)) --first;
    while (last + 1 < hand.keys.size() && is_there(last + 1)) ++last;
    return {first == 0 ? std::numeric_limits<int>::min() : hand.keys[first].frame(),
            last + 1 == hand.keys.size() ? std::numeric_limits<int>::max() : hand.keys[last].frame()};
}

/// Whether both hands are on one place in the middle of the body.
bool shares_its_place(const HandKeys& hand, std::size_t index, const std::vector<HandKeys>& hands) {
    const BodyPlace& place = hand.keys[index].written->touch->value;
    if (place.side == Side::Left || place.side == Side::Right) return false;
    const std::pair<int, int> own = stay_of(hand, index);
    for (const HandKeys& other : hands) {
        for (std::size_t i = 0; other.arm != hand.arm && i < other.keys.size(); ++i) {
            const auto& touch = other.keys[i].written->touch;
            if (!touch || touch->value != place) continue;
            const std::pair<int, int> stay = stay_of(other, i);
            if (stay.first <= own.second && own.first <= stay.second) return true;
        }
    }
    return false;
}

/// How far a hand lies over to the other side of a point.
double trespass(const Body& body, const HandKeys& hand, const Placement& placed, const Vec3& middle) {
    const Vec3 outward = outward_of(body, hand.limb());
    double furthest = 0;
    for (const Probe& probe : hand.palm.probes)
        furthest = std::max(furthest, probe.radius - (placed * probe.at - middle).dot(outward));
    return furthest;
}

/// A short arm on a stout body touches as far round as it gets, and two hands lie side by side.
std::optional<Laid> lay_on_patch(Binder& binder, const HandKeys& hand, const TargetKey& key, bool is_shared) {
    const std::optional<Patch> patch = patch_for(binder, hand, key);
    if (!patch) return std::nullopt;
    std::optional<Quat> turn = hand.stated_turn(key);
    if (turn) *turn *= hand.neutral_from_rest();
    const Body& body = binder.body;
    Laid laid{lay_hand(body, hand.arm, *patch, turn), patch->anchor};
    const auto lacking = [&](const Laid& tried) {
        return shortfall(body, hand.limb(), tried.hand * hand.palm.wrist) +
               (is_shared ? trespass(body, hand, tried.hand, patch->point) : 0);
    };
    constexpr int kFurthestRound = 70;
    for (int moved = 10; moved <= 2 * kFurthestRound && patch->moves_with_the_shoulder && lacking(laid) > 0;
         moved += 10) {
        const int round = std::min(moved, kFurthestRound);
        const Patch nearer =
            find_patch(body, key.written->touch->value, hand.limb(), {radians(round), radians(moved - round)})
                .value_or(*patch);
        const Laid tried{lay_hand(body, hand.arm, nearer, turn), nearer.anchor};
        if (lacking(tried) < lacking(laid)) laid = tried;
    }
    return laid;
}

std::optional<Laid> lay_with_load(Binder& binder, const HandKeys& hand, const TargetKey& key,
                                  const Load& load) {
    const std::optional<Patch> patch = patch_for(binder, hand, key);
    if (!patch) return std::nullopt;
    return Laid{
        lay_load(binder.body, hand.arm, *patch, load, hand.stated_turn(key).value_or(Quat::Identity())),
        patch->anchor};
}

}  // namespace

std::optional<Patch> patch_for(Binder& binder, const HandKeys& hand, const TargetKey& key) {
    std::optional<Patch> patch = find_patch(binder.body, key.written->touch->value, hand.limb());
    if (!patch) report_missing_place(binder, key);
    return patch;
}

void place_touch(Binder& binder, HandKeys& hand, std::size_t index, const std::vector<HandKeys>& hands,
                 const std::optional<Load>& load) {
    TargetKey& key = hand.keys[index];
    const bool is_palm = touches_a_palm(key);
    const std::optional<Laid> laid =
        is_palm ? lay_on_palm(binder, hand, key, hands)
        : load  ? lay_with_load(binder, hand, key, *load)
                : lay_on_patch(binder, hand, key, shares_its_place(hand, index, hands));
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
