#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

Codec<Presets> presets() {
    return record<Presets>(
        "\"presets\"",
        {
            field("humanoid_legs", &Presets::humanoid_legs, flag(),
                  "Chains leg_L and leg_R, with targets ik_foot_L and ik_foot_R."),
            field("humanoid_arms", &Presets::humanoid_arms, flag(),
                  "Chains arm_L and arm_R, with targets ik_hand_L and ik_hand_R."),
            field("quadruped_legs", &Presets::quadruped_legs, flag(),
                  "Four legs, with targets such as ik_foot_front_L."),
            field("spider_legs", &Presets::spider_legs, flag(),
                  "Eight legs, with targets such as ik_leg_mid_front_L."),
            field("basic_spine", &Presets::basic_spine, flag(),
                  "The chain spine, with the target ik_spine_tip."),
            field("head_look", &Presets::head_look, flag(), "The head and eyes follow look_target."),
        });
}

Codec<ChainTargetSpec> named_target() {
    const auto at = either(is_list, into(&ChainTargetSpec::at_position, position()),
                           into(&ChainTargetSpec::at_head, choice<bool>({{"tip", false}, {"head", true}})));
    return either(
        is_text, into(&ChainTargetSpec::name, text()),
        record<ChainTargetSpec>("a \"target\"",
                                {
                                    field("name", &ChainTargetSpec::name, text(), "What phases call it."),
                                    field("at", at,
                                          "The last bone's tip or head, or the place where the target stands "
                                          "if it is never keyed."),
                                }));
}

Codec<PoleSpec> pole() {
    const auto is_word = [](const Value& value) {
        return value.is_text() && value.text().find_first_of("0123456789") == std::string::npos;
    };
    return either(is_text, into(&PoleSpec::name, text()),
                  record<PoleSpec>(
                      "a \"pole\"",
                      {
                          field("name", &PoleSpec::name, text(), "What phases call it. Default: pole_NAME."),
                          field("offset", &PoleSpec::offset, position(),
                                "Where it stands if it is never keyed, from the middle joint."),
                          field("auto_place", &PoleSpec::auto_place, flag(),
                                "Lets the joint point the natural way, in place of an offset."),
                          field("angle", &PoleSpec::angle,
                                either<double>(is_word, choice<double>({{"auto", 0}}), number("radians")),
                                "Turns the chain further about its own line."),
                      }));
}

Codec<ChainSpec> chain() {
    const auto stretch =
        either(is_dict,
               record<StretchSpec>(
                   "\"stretch\"",
                   {
                       field("enabled", &StretchSpec::enabled, flag(), "Default: True."),
                       field("limit", &StretchSpec::limit, number({}, Range{0, 100}),
                             "The longest it gets, as a factor; below 1, the share added. Default: 1.5."),
                   }),
               into(&StretchSpec::enabled, flag()));
    return record<ChainSpec>(
        "an IK chain",
        {
            field("name", &ChainSpec::name, text(), "Its name, as \"ikfk_blend\" uses it.").required(),
            field("bones", &ChainSpec::bones, list(located(text())), "Its bones, parent first.").required(),
            field("target", &ChainSpec::target, named_target(), "Its target. Default: ik_NAME."),
            field("pole", &ChainSpec::pole, pole(), "What its middle joint points at."),
            field("stretch", &ChainSpec::stretch, stretch, "Lets it grow to reach a far target."),
            field("rotation_limits", &ChainSpec::rotation_limits, angle_limits(),
                  "Bounds for each bone or, in an arm or leg, for its hinge."),
            field("soften", &ChainSpec::soften, fraction(),
                  "The share of its length over which it eases into being straight."),
        });
}

Codec<AimSpec> aim() {
    return record<AimSpec>(
        "an aim constraint",
        {
            field("name", &AimSpec::name, text(), "A label."),
            field("bone", &AimSpec::bone, text(), "The bone that turns.").required(),
            field("target", &AimSpec::target, named_target(),
                  "A keyed target, or a bone. Default: look_target."),
            field("aim_axis", &AimSpec::aim_axis, signed_axis(),
                  "The axis that points, for a bone that has no face. Default: along the bone."),
            field("up_axis", &AimSpec::up_axis, signed_axis(),
                  "The axis that such a bone keeps toward the sky."),
            field("clamp", &AimSpec::clamp, angle_limits(),
                  "How far it turns from neutral. Default: the joint's range."),
            field("influence", &AimSpec::influence, fraction(), "How much of the way it turns. Default: 1."),
        });
}

Codec<FootSystemSpec> foot_system() {
    using Foot = FootSystemSpec;
    const auto pivot =
        either(is_list, into(&Foot::Pivot::place, position()),
               record<Foot::Pivot>("a pivot", {
                                                  field("offset", &Foot::Pivot::place, position(),
                                                        "The same as giving the list alone.")
                                                      .alias("position")
                                                      .alias("location"),
                                              }));
    const auto bounds =
        checked(record<Foot::Bounds>(
                    "an attribute",
                    {
                        field("min", &Foot::Bounds::min, angle(), "Lower keys are raised to this."),
                        field("max", &Foot::Bounds::max, angle(), "Higher keys are lowered to this."),
                    }),
                [](const Cursor& cursor, const Foot::Bounds& read) {
                    return read.min <= read.max || cursor.reject("a \"min\" that is below its \"max\"");
                });
    return record<Foot>(
        "a foot system",
        {
            field("name", &Foot::name, text(), "A label."),
            field("control", &Foot::control, text(), "The target whose roll and bank move this foot."),
            field("bones",
                  group<Foot>("a foot's \"bones\"",
                              {
                                  field("foot", &Foot::foot, text(), "The bone at the end of a chain."),
                                  field("toe", &Foot::toe_bone, text(),
                                        "The bone that stays flat while the heel rises."),
                              }),
                  "Its bones, where they are not found by role."),
            field("pivots",
                  group<Foot>("\"pivots\"",
                              {
                                  field("heel", &Foot::heel, pivot, "For negative roll."),
                                  field("ball", &Foot::ball, pivot, "For roll up to 45 degrees."),
                                  field("toe", &Foot::toe, pivot, "For roll beyond that."),
                              }),
                  "Positions, or offsets from the ankle or the ground under it: whichever is nearest to the "
                  "sole."),
            field("attributes",
                  group<Foot>("\"attributes\"",
                              {
                                  field("roll", &Foot::roll, bounds, "Bounds on keyed roll."),
                                  field("bank", &Foot::bank, bounds, "Bounds on keyed bank."),
                              }),
                  "Bounds on its keys."),
        });
}

/// These ask to remove what is never made, so only False needs a word.
Field<BakeSpec> removal_field(std::string_view key) {
    return field(
        key,
        convert<BakeSpec>(flag(),
                          [](const Cursor& cursor, bool removed, BakeSpec& /*out*/) {
                              if (!removed)
                                  cursor.diagnostics.add(
                                      Code::KeyNotUsed, cursor.origin,
                                      "IK and constraints are always baked, and none is kept in the output");
                              return true;
                          }),
        "No control bone or constraint ever reaches the output.");
}

Codec<BakeSpec> bake_settings() {
    return record<BakeSpec>(
        "\"bake\"", {
                        field("frame_step", &BakeSpec::frame_step, integer("frames", Range::from(1)),
                              "Keys only every so many frames, and the last."),
                        field("clean_curves", &BakeSpec::clean_curves, flag(), "False keeps every key."),
                        field("tolerance", &BakeSpec::tolerance, number("radians", Range{0, 10}),
                              "What key reduction may lose, as seen 10 cm out: 0.001 is 0.1 mm."),
                        removal_field("remove_ik_bones"),
                        removal_field("remove_constraints"),
                    });
}

}  // namespace

Codec<RigSetup> rig_setup() {
    return record<RigSetup>(
        "\"rig_setup\"",
        {
            field("presets", &RigSetup::presets, presets(), "Ready chains and aims."),
            field("ik_chains", &RigSetup::chains, list(chain()),
                  "Chains of your own. One with a preset chain's name replaces it."),
            field("aim_constraints", &RigSetup::aims, list(aim()), "Bones that look at a target."),
            field("constraints", &RigSetup::constraints, list(constraint()), "Limits that clamp a bone."),
            field("twist_bones", &RigSetup::twists, list(twist()), "Bones that share another's twist."),
            field("foot_systems", &RigSetup::foot_systems, list(foot_system()),
                  "Pivots for foot roll, where the rig's own do not suit."),
            field("bake", &RigSetup::bake, bake_settings(), "Which keys are written."),
        });
}

}  // namespace animspec::fields
