#include "motion/props/carrying.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/ik/goal.hpp"

namespace animspec {
namespace {

/// Somewhere that a hand will take what it grabs.
struct Errand {
    ArmStrain strain;
    Vec3 wrist;
    Quat tilt;
};

std::vector<Errand> errands_after(const Program& program, const HandKeys& hand, std::size_t grab) {
    constexpr std::size_t kMostWeighed = 6;
    std::vector<Errand> errands;
    const Target target = hand.target();
    for (std::size_t i = grab + 1; i < hand.keys.size() && errands.size() < kMostWeighed; ++i) {
        const TargetKey& key = hand.keys[i];
        if (key.spot) {
            const Pose posed = posed_at(program, key.frame());
            const PoseView pose(program.skeleton(), posed);
            errands.push_back({{*program.body, hand.limb(), pose},
                               target_point(program, target, pose, {key.frame()}),
                               hand.stated_turn(key).value_or(Quat::Identity())});
        } else if (key.written->touch) {
            const PoseView pose(program.skeleton(), program.body->standing.pose);
            if (const auto patch = find_patch(*program.body, key.written->touch->value, hand.limb())) {
                errands.push_back({{*program.body, hand.limb(), pose},
                                   patch->point + hand.palm.length * patch->normal,
                                   hand.stated_turn(key).value_or(Quat::Identity())});
            }
        }
        if (key.written->release) break;
    }
    return errands;
}

/// A release with no location of its own keeps that of the key before.
void hold_the_place(std::vector<TargetKey>& keys, std::size_t index) {
    TargetKey& key = keys[index];
    if (key.spot || key.written->touch || index == 0) return;
    if (!key.angles) key.angles = keys[index - 1].angles;
    for (std::size_t before = index; before > 0 && !key.spot; --before) key.spot = keys[before - 1].spot;
}

}  // namespace

Carrying::Carrying(Binder& binder, const std::vector<HandKeys>& hands)
    : binder_(binder), hands_(hands), props_(binder.program.props) {
    for (const Prop& prop : props_) {
        if (prop.starts_held) held_[prop.carries.front().bone] = {left_at_.size()};
        left_at_.push_back(prop.start);
    }
}

Placement Carrying::drift_at(int frame) const {
    const Program& program = binder_.program;
    const bool drifts = program.root_motion && program.root_motion->kind == RootMotionKind::Velocity;
    return {.shift = drifts ? Vec3(program.root_motion->velocity * frame / program.fps) : Vec3::Zero()};
}

std::optional<std::size_t> Carrying::prop_named(const Name& name) {
    const auto names = collect<std::string>(props_, &Prop::name);
    if (contains(names, name.value)) return position_in(names, name.value);
    binder_.diagnostics.add(
        Code::InvalidValue, name.origin, "there is no prop " + in_quotes(name.value),
        names.empty() ? "define it under \"props\"" : suggest(name.value, names, "the props"));
    return std::nullopt;
}

Placement Carrying::place_at(std::size_t prop, int frame) const {
    const Prop::Carry* carry = props_[prop].carry_at(frame);
    if (carry == nullptr) return drift_at(frame).inverse() * left_at_[prop];
    for (const HandKeys& hand : hands_) {
        if (hand.limb().tip_bone == carry->bone) return hand.hand_at(frame) * carry->grip;
    }
    const Pose posed = posed_at(binder_.program, frame);
    return placement_of({binder_.body.skeleton(), posed}, carry->bone) * carry->grip;
}

Placement Carrying::grasp(const HandKeys& hand, std::size_t index, const Graspable& prop) const {
    const Program& program = binder_.program;
    const TargetKey& key = hand.keys[index];
    if (const std::optional<Quat> turn = hand.stated_turn(key))
        return hand_on(hand.palm, prop, *turn * hand.neutral_from_rest());
    const Pose posed = posed_at(program, key.frame());
    const ArmStrain arriving(binder_.body, hand.limb(), {program.skeleton(), posed});
    // The grip cannot change on the way, so it must suit all that follows.
    const std::vector<Errand> errands = errands_after(program, hand, index);
    return easiest_grasp(hand.palm, prop, [&](const Placement& placed) {
        double worst = 0;
        for (const Errand& errand : errands) {
            const Quat turn = errand.tilt * placed.turn;
            worst = std::max(worst, errand.strain.of_reaching({turn, errand.wrist - turn * hand.palm.wrist}));
        }
        return arriving.of_reaching(placed) + worst;
    });
}

void Carrying::grab(HandKeys& hand, std::size_t index) {
    TargetKey& key = hand.keys[index];
    const Name& name = *key.written->grab;
    const std::optional<std::size_t> which = prop_named(name);
    if (!which) return;
    const BoneIndex bone = hand.limb().tip_bone;
    if (const auto full = held_.find(bone); full != held_.end()) {
        binder_.diagnostics.add(Code::InvalidValue, name.origin,
                                "this hand already holds " + in_quotes(props_[full->second.prop].name),
                                "\"release\" that in an earlier key");
        return;
    }
    Prop& prop = props_[*which];
    const Placement place = place_at(*which, key.frame());
    Graspable graspable{place, prop.half_size, place.shift, binder_.program.ground.height_at(place.shift)};
    if (key.written->location) graspable.handle += binder_.world_vector(*key.written->location);
    // What nothing holds is taken to stand on something.
    if (prop.carry_at(std::max(key.frame() - 1, 0)) == nullptr)
        graspable.floor = std::max(graspable.floor, place.shift.y() - graspable.extent(CharacterSpace::up()));
    for (const HandKeys& other : hands_) {
        const auto held = held_.find(other.limb().tip_bone);
        if (held != held_.end() && held->second.prop == *which)
            graspable.other_palm = other.hand_at(key.frame()).turn * other.palm.facing;
    }
    const Placement placed = grasp(hand, index, graspable);
    const PoseView neutral = binder_.program.neutral_view();
    hand.place(key, placed * hand.palm.wrist, kNoBone, neutral);
    key.angles.reset();
    key.hold = hand.add_hold(placed, kNoBone, neutral, true);
    held_[bone] = {*which, prop.carries.size(), key.hold, placed};
    prop.carries.push_back({.bone = bone, .first = key.frame(), .grip = placed.inverse() * place});
    // All the way to the release at once, since the other hand may come for it between two keys.
    for (std::size_t later = index + 1; later < hand.keys.size(); ++later) {
        TargetKey& carrying = hand.keys[later];
        carrying.hold = key.hold;
        if (carrying.written->touch) bring_to_the_body(hand, carrying, held_[bone]);
        if (!carrying.written->release) continue;
        hold_the_place(hand.keys, later);
        break;
    }
}

/// It is the prop that touches, as a cup does a chin.
void Carrying::bring_to_the_body(HandKeys& hand, TargetKey& key, const Held& held) {
    if (key.written->touch->value.part == BodyPlace::Palm) {
        binder_.diagnostics.add(Code::InvalidValue, key.written->touch->origin,
                                "a hand that carries " + in_quotes(props_[held.prop].name) + " cannot clap",
                                "to pass it over, let the other hand \"grab\" it");
        return;
    }
    const std::optional<Patch> patch = patch_for(binder_, hand, key);
    if (!patch) return;
    const Prop& prop = props_[held.prop];
    const Placement turned{hand.stated_turn(key).value_or(Quat::Identity()) * held.hand.turn};
    const Graspable box{turned * prop.carries[held.carry].grip, prop.half_size};
    const Vec3 centre = patch->point + box.extent(patch->normal) * patch->normal;
    hand.place(key, centre + turned * hand.palm.wrist - box.place.shift, patch->anchor,
               {binder_.body.skeleton(), binder_.body.standing.pose});
    if (key.written->location) key.spot->point += binder_.world_vector(*key.written->location);
}

bool Carrying::has_grabbed(const HandKeys& hand) const {
    const auto held = held_.find(hand.limb().tip_bone);
    return held != held_.end() && held->second.hold != Target::kNoHold;
}

void Carrying::release(HandKeys& hand, std::size_t index) {
    TargetKey& key = hand.keys[index];
    const Name& name = *key.written->release;
    const std::optional<std::size_t> which = prop_named(name);
    if (!which) return;
    const auto held = held_.find(hand.limb().tip_bone);
    if (held == held_.end() || held->second.prop != *which) {
        binder_.diagnostics.add(Code::InvalidValue, name.origin,
                                "this hand does not hold " + in_quotes(name.value) + " here",
                                R"("grab" it in an earlier key, or make it "held_by" this hand)");
        return;
    }
    hold_the_place(hand.keys, index);
    left_at_[*which] = drift_at(key.frame()) * place_at(*which, key.frame());
    props_[*which].carries[held->second.carry].last = key.frame();
    held_.erase(held);
}

}  // namespace animspec
