#include "motion/ik/presets.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace animspec {
namespace {

/// A family of two-bone chains. Its prefixes are followed by each place and side, as in "ik_foot_front_L".
struct LimbPreset {
    Presets::Switch Presets::*is_on;
    std::string_view limb;
    std::vector<std::string_view> places;
    std::string_view target;
    std::string_view pole;
    Interval range_deg;
};

const std::vector<LimbPreset>& limb_presets() {
    static const std::vector<LimbPreset> presets{
        {&Presets::humanoid_legs, "leg_", {""}, "ik_foot_", "pole_knee_", {-10, 160}},
        {&Presets::humanoid_arms, "arm_", {""}, "ik_hand_", "pole_elbow_", {-10, 145}},
        {&Presets::quadruped_legs, "leg_", {"front_", "back_"}, "ik_foot_", "pole_", {-3, 140}},
        {&Presets::spider_legs,
         "leg_",
         {"front_", "mid_front_", "mid_back_", "back_"},
         "ik_leg_",
         "pole_",
         {-3, 140}},
    };
    return presets;
}

Presets presets_with_hints(const Spec& spec) {
    Presets presets = spec.rig_setup.presets;
    const IkHints& hints = spec.ik_hints;
    const auto turn_on = [&hints](Presets::Switch& preset, bool wanted) {
        if (wanted && !preset.value) preset = {true, hints.origin};
    };
    const auto mode_is = [&hints](IkMode mode) { return hints.mode && hints.mode->value == mode; };
    const IkHints::Chains chains =
        hints.chains.value_or(IkHints::Chains{mode_is(IkMode::Humanoid), mode_is(IkMode::Humanoid)});
    turn_on(presets.humanoid_legs, chains.legs);
    turn_on(presets.humanoid_arms, chains.arms || hints.hands.value);
    turn_on(presets.quadruped_legs, mode_is(IkMode::Quadruped));
    turn_on(presets.spider_legs, mode_is(IkMode::Spider) && hints.legs.empty());
    return presets;
}

ChainPlan preset_chain(const Origin& origin, const std::string& name, const std::string& target,
                       const std::string& pole) {
    return {{.origin = origin,
             .name = {name, origin},
             .bones = {{}, origin},
             .target = {Name{target, origin}},
             .pole = {Name{pole, origin}}}};
}

BoneIndex bone_if_found(const Body& body, const std::string& name) {
    const BoneMatch match = find_bone(body, name);
    return match.kind == BoneMatch::Kind::Found ? match.bone : kNoBone;
}

void add_limb_preset(Binder& binder, const LimbPreset& preset, const Origin& origin,
                     std::vector<ChainPlan>& plans) {
    std::vector<std::string> missing;
    for (const std::string_view place : preset.places) {
        for (const char* side : {"L", "R"}) {
            const auto named = [&](std::string_view prefix, std::string_view part = "") {
                return std::string(prefix).append(place).append(part).append(side);
            };
            ChainPlan& plan = plans.emplace_back(
                preset_chain(origin, named(preset.limb), named(preset.target), named(preset.pole)));
            plan.range_deg = preset.range_deg;
            plan.is_leg = preset.limb == "leg_";
            for (const char* part : {"upper_", "lower_"}) {
                const BoneIndex bone = bone_if_found(binder.body, named(preset.limb, part));
                if (bone == kNoBone) {
                    missing.push_back(named(preset.limb, part));
                    break;
                }
                plan.bones.push_back(bone);
            }
        }
    }
    if (missing.empty()) return;
    binder.diagnostics.add(
        Code::BoneMissingOnRig, origin, "this preset finds no bone for " + join(missing, ", "),
        "name the bones in \"bone_map\" or in a chain of your own; `animspec inspect` shows what was found");
}

void add_spine_preset(Binder& binder, const Origin& origin, std::vector<ChainPlan>& plans) {
    ChainPlan& plan = plans.emplace_back(preset_chain(origin, "spine", "ik_spine_tip", "pole_spine"));
    plan.spec.rotation_limits = {Interval{-30, 30}, Interval{-20, 20}, Interval{-15, 15}};
    for (const Part part : {Part::Spine, Part::Chest, Part::UpperChest}) {
        if (binder.body.bone(part) != kNoBone) plan.bones.push_back(binder.body.bone(part));
    }
    if (plan.bones.empty()) binder.bone({"Spine", origin});
}

ChainPlan plan_own_chain(Binder& binder, const ChainSpec& spec) {
    ChainPlan plan{spec};
    if (!plan.spec.target.name) plan.spec.target.name = {"ik_" + spec.name.value, spec.origin};
    if (!plan.spec.pole.name) plan.spec.pole.name = {"pole_" + spec.name.value, spec.origin};
    for (const Name& name : spec.bones.value) {
        if (const auto bone = binder.exact_bone(name)) plan.bones.push_back(*bone);
    }
    if (plan.bones.size() < spec.bones.value.size()) plan.bones.clear();
    if (spec.bones.value.empty())
        binder.diagnostics.add(Code::InvalidValue, spec.bones.origin, "a chain needs one bone or more");
    return plan;
}

}  // namespace

std::vector<ChainPlan> plan_chains(Binder& binder) {
    const Spec& spec = binder.spec;
    const Presets presets = presets_with_hints(spec);
    std::vector<ChainPlan> plans;
    for (const LimbPreset& preset : limb_presets()) {
        if ((presets.*preset.is_on).value)
            add_limb_preset(binder, preset, (presets.*preset.is_on).origin, plans);
    }
    if (presets.basic_spine.value) add_spine_preset(binder, presets.basic_spine.origin, plans);
    for (const Name& leg : spec.ik_hints.legs) {
        plans.push_back(
            plan_own_chain(binder, {.origin = leg.origin, .name = leg, .bones = {{leg}, leg.origin}}));
    }
    std::erase_if(plans, [&spec](const ChainPlan& plan) {
        const auto& own = spec.rig_setup.chains;
        return std::any_of(own.begin(), own.end(), [&plan](const ChainSpec& chain) {
            return chain.name.value == plan.spec.name.value;
        });
    });
    for (const ChainSpec& chain : spec.rig_setup.chains) plans.push_back(plan_own_chain(binder, chain));
    return plans;
}

std::vector<AimSpec> plan_aims(Binder& binder) {
    std::vector<AimSpec> aims = binder.spec.rig_setup.aims;
    const Presets::Switch& head_look = binder.spec.rig_setup.presets.head_look;
    if (!head_look.value) return aims;
    const auto add = [&](const std::string& name, Interval pitch, Interval yaw) {
        const BoneIndex bone = bone_if_found(binder.body, name);
        const auto same_bone = [&](const AimSpec& own) {
            return bone_if_found(binder.body, own.bone.value) == bone;
        };
        if (bone == kNoBone ? name != "head" : std::any_of(aims.begin(), aims.end(), same_bone)) return;
        aims.push_back({.origin = head_look.origin,
                        .bone = {name, head_look.origin},
                        .clamp = {pitch, yaw},
                        .faces_forward = true});
    };
    add("head", {-60, 80}, {-90, 90});
    for (const char* eye : {"eye_L", "eye_R"}) add(eye, {-30, 30}, {-45, 45});
    return aims;
}

}  // namespace animspec
