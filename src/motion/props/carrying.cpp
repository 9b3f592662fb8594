#include "motion/props/carrying.hpp"

#include <algorithm>

#include "anim/world_turn.hpp"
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

double heading_in(const Program& program, const PoseView& pose, BoneIndex bone) {
    return heading_of(turn_since(program.neutral().world, pose, bone));
}

/// `heading` is the body's at the grab.
std::vector<Errand> errands_after(const Program& program, Rehearsal& rehearsal, const HandKeys& hand,
                                  std::size_t grab, double heading) {
    const Quat to_forward = turn_about(CharacterSpace::up(), -heading);
    constexpr std::size_t kMostWeighed = 6;
    std::vector<Errand> errands;
    const Target target = hand.target();
    for (std::size_t i = grab + 1; i < hand.keys.size() && errands.size() < kMostWeighed; ++i) {
        const TargetKey& key = hand.keys[i];
        const Quat tilt = hand.stated_turn(key).value_or(Quat::Identity());
        if (key.spot) {
            const Pose posed = rehearsal.at(key.frame());
            const PoseView pose(program.skeleton(), posed);
            const Quat facing = turn_about(CharacterSpace::up(), heading_in(program, pose, key.spot->anchor));
            errands.push_back({{*program.body, hand.limb(), pose},
                               target_point(program, target, pose, {key.frame()}),
                               key.spot->anchor == kNoBone ? tilt : Quat(facing * tilt * to_forward)});
        } else if (key.written->touch) {
            const PoseView pose(program.skeleton(), program.body->standing.pose);
            if (const auto patch = find_patch(*program.body, key.written->touch->value, hand.limb())) {
                errands.push_back({{*program.body, hand.limb(), pose},
                                   patch->point + hand.palm.length * patch->normal,
                                   tilt * to_forward});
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
    : binder_(binder), rehearsal_(binder), hands_(hands), props_(binder.program.props) {
    for (const Prop& prop : props_) {
        if (prop.starts_held) {
            const Prop::Carry& carry = prop.carries.front();
            held_[carry.bone] = {.prop = left_at_.size(),
                                 .upright = prop.start.turn * carry.grip.turn.conjugate()};
        }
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

Placement Carrying::place_at(std::size_t prop, int frame) {
    const Prop::Carry* carry = props_[prop].carry_at(frame);
    if (carry == nullptr) return drift_at(frame).inverse() * left_at_[prop];
    const Pose posed = rehearsal_.at(frame);
    for (const HandKeys& hand : hands_) {
        if (hand.limb().tip_bone == carry->bone) return hand.hand_at(frame, posed) * carry->grip;
    }
    return placement_of({binder_.body.skeleton(), posed}, carry->bone) * carry->grip;
}

/// The bone that has a prop, if only the bake will know where that is. One with keys is where they say.
BoneIndex Carrying::bearer_to_follow(const HandKeys& hand, const Prop& prop, int frame) const {
    const Prop::Carry* carry = prop.carry_at(frame);
    if (carry == nullptr || binder_.body.skeleton().carries(hand.limb().upper, carry->bone)) return kNoBone;
    return keyed_hand(carry->bone) != nullptr ? kNoBone : carry->bone;
}

const HandKeys* Carrying::keyed_hand(BoneIndex bone) const {
    const auto found = std::ranges::find_if(hands_, [bone](const HandKeys& hand) {
        return hand.limb().tip_bone == bone && std::ranges::any_of(hand.keys, [](const TargetKey& key) {
                   return key.spot || key.written->touch || key.written->grab;
               });
    });
    return found == hands_.end() ? nullptr : &*found;
}

/// The other hand, if that keeps the prop for as long as this one, which is given nowhere to take it.
const HandKeys* Carrying::hand_to_help(const HandKeys& hand, std::size_t grab, const Prop& prop) const {
    const int frame = hand.keys[grab].frame();
    const Prop::Carry* carry = prop.carry_at(frame);
    const HandKeys* other = carry == nullptr || hand.steers_after(grab) ? nullptr : keyed_hand(carry->bone);
    return other != nullptr && other->next_release(frame) >= hand.next_release(frame) ? other : nullptr;
}

/// The way that the other hand faces, if it has a prop. One that takes it at the same time will come from its
/// own side.
Vec3 Carrying::other_palm_on(std::size_t prop, const HandKeys& hand, int frame, const Pose& posed) const {
    const auto takes_it_now = [&](const TargetKey& key) {
        return key.frame() == frame && key.written->grab && key.written->grab->value == props_[prop].name;
    };
    for (const HandKeys& other : hands_) {
        if (&other == &hand) continue;
        const auto held = held_.find(other.limb().tip_bone);
        if (held != held_.end() && held->second.prop == prop)
            return other.hand_at(frame, posed).turn * other.palm.facing;
        if (std::ranges::none_of(other.keys, takes_it_now)) continue;
        const PoseView pose(binder_.body.skeleton(), posed);
        return direction_or(horizontal(pose.position(hand.limb().upper) - pose.position(other.limb().upper)),
                            Vec3::Zero());
    }
    return Vec3::Zero();
}

Placement Carrying::grasp(const HandKeys& hand, std::size_t index, const Graspable& prop) {
    const Program& program = binder_.program;
    const TargetKey& key = hand.keys[index];
    if (const std::optional<Quat> turn = hand.stated_turn(key))
        return hand_on(hand.palm, prop, *turn * hand.neutral_from_rest());
    const Pose posed = rehearsal_.at(key.frame());
    const PoseView pose(program.skeleton(), posed);
    const ArmStrain arriving(binder_.body, hand.limb(), pose);
    // The grip cannot change on the way, so it must suit all that follows.
    const std::vector<Errand> errands =
        errands_after(program, rehearsal_, hand, index, heading_in(program, pose, binder_.body.centre()));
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
    const Pose posed = rehearsal_.at(key.frame());
    const PoseView pose(binder_.body.skeleton(), posed);
    const Placement place = place_at(*which, key.frame());
    Graspable graspable{place, prop.half_size, place.shift, binder_.program.ground.height_at(place.shift)};
    if (key.written->location) graspable.handle += binder_.world_vector(*key.written->location);
    // What nothing holds is taken to stand on something.
    if (prop.carry_at(std::max(key.frame() - 1, 0)) == nullptr)
        graspable.floor = std::max(graspable.floor, place.shift.y() - graspable.extent(CharacterSpace::up()));
    graspable.other_palm = other_palm_on(*which, hand, key.frame(), posed);
    const Placement placed = grasp(hand, index, graspable);
    const BoneIndex bearer = bearer_to_follow(hand, prop, key.frame());
    hand.place(key, placed * hand.palm.wrist, bearer, pose);
    const double heading = heading_in(binder_.program, pose, binder_.body.centre());
    key.hold = hand.add_grasp(placed.turn, heading);
    key.angles.reset();
    // The hand would else be turned by as much as the bearer is from the body.
    if (bearer != kNoBone) {
        const Quat back =
            turn_about(CharacterSpace::up(), heading - heading_in(binder_.program, pose, bearer));
        key.angles = angles_of(target_axes(binder_.body.space), back);
    }
    held_[bone] = {*which, prop.carries.size(), key.hold,
                   turn_about(CharacterSpace::up(), -heading) * placed.turn};
    const HandKeys* leader = hand_to_help(hand, index, prop);
    if (leader != nullptr) helpings_.push_back({&hand, key, placed, leader});
    prop.carries.push_back({.bone = bone,
                            .first = key.frame(),
                            .grip = placed.inverse() * place,
                            .only_helps = leader != nullptr});
    carry_on(hand, index);
}

/// All the way to the release at once, since the other hand may come for the prop between two keys.
void Carrying::carry_on(HandKeys& hand, std::size_t grab) {
    bool is_where_it_grabbed = true;
    for (std::size_t later = grab + 1; later < hand.keys.size(); ++later) {
        TargetKey& key = hand.keys[later];
        key.hold = hand.keys[grab].hold;
        if (key.written->touch) bring_to_the_body(hand, key);
        is_where_it_grabbed = is_where_it_grabbed && !key.spot;
        if (is_where_it_grabbed && !key.angles) key.angles = hand.keys[grab].angles;
        if (!key.written->release) continue;
        hold_the_place(hand.keys, later);
        break;
    }
}

/// It is the prop that touches, as a cup does a chin.
void Carrying::bring_to_the_body(HandKeys& hand, TargetKey& key) {
    const Held& held = held_.at(hand.limb().tip_bone);
    if (key.written->touch->value.part == BodyPlace::Palm) {
        binder_.diagnostics.add(Code::InvalidValue, key.written->touch->origin,
                                "a hand that carries " + in_quotes(props_[held.prop].name) + " cannot clap",
                                "to pass it over, let the other hand \"grab\" it");
        return;
    }
    const std::optional<Patch> patch = patch_for(binder_, hand, key);
    if (!patch) return;
    const Placement laid = lay_load(binder_.body, hand.arm, *patch, load_of(hand).value(),
                                    hand.stated_turn(key).value_or(Quat::Identity()));
    hand.place(key, laid * hand.palm.wrist, patch->anchor,
               {binder_.body.skeleton(), binder_.body.standing.pose});
    key.angles = angles_of(target_axes(binder_.body.space), laid.turn * held.upright.conjugate());
    if (key.written->location) key.spot->point += binder_.world_vector(*key.written->location);
}

std::optional<Load> Carrying::load_of(const HandKeys& hand) const {
    const auto found = held_.find(hand.limb().tip_bone);
    if (found == held_.end()) return std::nullopt;
    const Held& held = found->second;
    const Prop& prop = props_[held.prop];
    return Load{prop.carries[held.carry].grip, prop.half_size, held.upright};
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

void Carrying::finish() {
    for (const Helping& helping : helpings_)
        go_along(helping, binder_.body.skeleton(), rehearsal_, added_keys_);
}

}  // namespace animspec
