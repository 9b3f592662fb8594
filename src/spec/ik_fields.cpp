// ik_hints, contacts, the ground, and the keys of targets.
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

bool check_hints(const Cursor& cursor, const IkHints& hints) {
    const auto needs_mode = [&](const char* key, IkMode mode, const std::string& word) {
        if (cursor.value.find(key) == nullptr || (hints.mode && hints.mode->value == mode)) return;
        cursor.diagnostics.add(Code::InvalidValue, (cursor.origin / key).key(),
                               "this key belongs to another mode", R"(write "mode": ")" + word + '"');
    };
    if (hints.mode) needs_mode("chains", IkMode::Humanoid, "humanoid");
    needs_mode("legs", IkMode::Spider, "spider");
    return true;
}

Codec<BodyPlace> body_place() {
    return choice<BodyPlace>({{"forehead", {BodyPlace::Forehead}},
                              {"chin", {BodyPlace::Chin}},
                              {"top_of_head", {BodyPlace::TopOfHead}},
                              {"chest", {BodyPlace::Chest}},
                              {"belly", {BodyPlace::Belly}},
                              {"shoulder_L", {BodyPlace::Shoulder, Side::Left}},
                              {"shoulder_R", {BodyPlace::Shoulder, Side::Right}},
                              {"hip_L", {BodyPlace::Hip, Side::Left}},
                              {"hip_R", {BodyPlace::Hip, Side::Right}},
                              {"knee_L", {BodyPlace::Knee, Side::Left}},
                              {"knee_R", {BodyPlace::Knee, Side::Right}},
                              {"palm_L", {BodyPlace::Palm, Side::Left}},
                              {"palm_R", {BodyPlace::Palm, Side::Right}}});
}

bool check_target_key(const Cursor& cursor, const TargetKeySpec& key) {
    if (!key.grab || (!key.touch && !key.release)) return true;
    cursor.diagnostics.add(Code::InvalidValue, key.grab->origin.key(),
                           "a key that grabs cannot also touch or release", "give each a frame of its own");
    return false;
}

bool check_prop(const Cursor& cursor, const PropSpec& /*prop*/) {
    const auto has = [&cursor](const char* key) {
        return cursor.value.find(key) != nullptr && !cursor.value.find(key)->is_none();
    };
    const auto needs_one = [&](const char* one, const char* other, const char* example) {
        if (has(one) != has(other)) return;
        cursor.diagnostics.add(
            Code::InvalidValue, has(one) ? (cursor.origin / other).key() : cursor.origin,
            "a prop needs " + in_quotes(one) + " or " + in_quotes(other) + (has(one) ? ", and not both" : ""),
            has(one) ? "remove one" : example);
    };
    needs_one("size", "file", R"(for a box, write "size": [0.08, 0.08, 0.12])");
    needs_one("at", "held_by", R"(write "at": [0.3, 0.5, 0.9], or "held_by": "HandR")");
    return true;
}

Codec<TargetKeySpec> target_key() {
    return record<TargetKeySpec>(
        "a target's key",
        {
            field("frame", &TargetKeySpec::frame, frame(), "Counted from the start of the clip.").required(),
            field("location", &TargetKeySpec::location, position(),
                  "Where the target is: [right, forward, up].")
                .alias("position"),
            field("ikfk", &TargetKeySpec::ikfk, fraction(), "From the pose (0) to IK (1). Default: 1."),
            field("influence", &TargetKeySpec::influence, fraction(), "How much a look follows. Default: 1."),
            field("roll", &TargetKeySpec::roll, angle(),
                  "Rocks a foot: negative on its heel, positive on its ball and then its toe."),
            field("bank", &TargetKeySpec::bank, angle(),
                  "Stands a foot on its left edge, or on its right if negative."),
            field("rotation", &TargetKeySpec::rotation, angles(),
                  "Turns the hand or foot from neutral, whatever its limb does."),
            field("touch", &TargetKeySpec::touch, body_place(),
                  "Lays a hand's palm on this place of the body. A location is then an offset."),
            field("grab", &TargetKeySpec::grab, text(),
                  "A prop that the hand arrives at and carries. A location is then an offset."),
            field("release", &TargetKeySpec::release, text(), "A prop that the hand leaves where it is."),
        });
}

}  // namespace

Codec<IkHints> ik_hints() {
    const auto chains = record<IkHints::Chains>(
        "\"chains\"", {
                          field("legs", &IkHints::Chains::legs, flag(), "Turns on humanoid_legs."),
                          field("arms", &IkHints::Chains::arms, flag(), "Turns on humanoid_arms."),
                      });
    const auto mode = choice<IkMode>(
        {{"humanoid", IkMode::Humanoid}, {"quadruped", IkMode::Quadruped}, {"spider", IkMode::Spider}});
    return checked(
        record<IkHints>(
            "\"ik_hints\"",
            {
                field("feet", &IkHints::feet,
                      choice<IkHints::Feet>({{"ground_contact", IkHints::Feet::GroundContact},
                                             {"step", IkHints::Feet::Step},
                                             {"none", IkHints::Feet::None}}),
                      "Keeps the feet on the ground. With \"step\", they also step after the hips."),
                field("hands", &IkHints::hands, choice<bool>({{"target_position", true}, {"none", false}}),
                      "Turns on humanoid_arms."),
                field("body", &IkHints::avoids_body, choice<bool>({{"avoid", true}, {"none", false}}),
                      "Whether limbs go round the body. Default: only those that animspec placed itself."),
                field(
                    "reach", &IkHints::reaches_with_body, choice<bool>({{"body", true}, {"arm", false}}),
                    "What takes a hand to a far target. Default: the body for touch and grab, else the arm."),
                field("mode", &IkHints::mode, mode, "Another way to turn on a body's presets."),
                field("chains", &IkHints::chains, chains,
                      "Which limbs the humanoid mode covers. Default: both."),
                field("legs", &IkHints::legs, list(located(text())),
                      "In the spider mode, bones that each become a chain of one."),
            }),
        check_hints);
}

Codec<ContactSpec> contact() {
    return record<ContactSpec>("a contact",
                               {
                                   field("bone", &ContactSpec::bone, text(), "The foot.").required(),
                                   field("frames", &ContactSpec::frames, frame_range(),
                                         "The first and last frame at which it is planted.")
                                       .required(),
                               });
}

Codec<GroundSpec> ground() {
    const auto slope = number("degrees", Range{-80, 80});
    const auto stairs = record<GroundSpec::Stairs>(
        "\"stairs\"", {
                          field("rise", &GroundSpec::Stairs::rise, number("metres"),
                                "The height of a step; negative leads down.")
                              .required(),
                          field("run", &GroundSpec::Stairs::run, number("metres", Range::from(0.001)),
                                "The depth of a step.")
                              .required(),
                      });
    return record<GroundSpec>(
        "\"ground\"", {
                          field("height", &GroundSpec::height, number("metres"),
                                "Its height at the origin, above the soles at rest."),
                          field("slope_deg", &GroundSpec::slope_deg, slope, "Rising forward."),
                          field("side_slope_deg", &GroundSpec::side_slope_deg, slope, "Rising to the right."),
                          field("stairs", &GroundSpec::stairs, stairs,
                                "Steps that rise forward. The first starts at the origin."),
                      });
}

Codec<TargetSpec> target() {
    static const auto keys = list(checked(target_key(), check_target_key));
    static const auto table = either(
        is_dict,
        record<TargetSpec>(
            "a target",
            {
                field("keys", &TargetSpec::keys, keys, "Its keys.").required(),
                field("relative_to", &TargetSpec::relative_to, text(),
                      "A bone that carries the target. Locations are then offsets from it."),
                field("from_rest", &TargetSpec::from_rest, flag(),
                      "Makes locations offsets from where the tip is at neutral, so that they suit any rig."),
                field("interpolation", &TargetSpec::interpolation, timing_curve(),
                      "The curve between its keys. Default: the phase's."),
            }),
        into(&TargetSpec::keys, keys));
    return table;
}

Codec<PropSpec> prop() {
    return checked(
        record<PropSpec>(
            "a prop",
            {
                field("size", &PropSpec::size, tuple<3>(number("metres", Range{1e-4, 1e4})),
                      "Makes it a box: [right, forward, up]."),
                field("file", &PropSpec::file, text(), "A GLB or glTF file, in place of a size."),
                field("at", &PropSpec::at, position(), "Where its centre starts: [right, forward, up]."),
                field("held_by", &PropSpec::held_by, text(),
                      "The hand, or other bone, that has it from the start."),
            }),
        check_prop);
}

Codec<ValueKeySpec> blend_key() {
    return record<ValueKeySpec>(
        "a key of \"ikfk_blend\"",
        {
            field("frame", &ValueKeySpec::frame, frame(), "Counted from the start of the clip.").required(),
            field("value", &ValueKeySpec::value, fraction(), "From the pose (0) to IK (1).").required(),
        });
}

}  // namespace animspec::fields
