// Parameters, overlays, and what readies a clip for an engine.
#include "spec/fields.hpp"

namespace animspec::fields {

Codec<ParameterSpec::Setting> setting() {
    using Setting = ParameterSpec::Setting;
    const auto from_flag = convert<Setting>(flag(), [](const Cursor& /*cursor*/, bool is_on, Setting& out) {
        out = {is_on ? 1.0 : 0.0, true};
        return true;
    });
    return either(is_flag, from_flag, into(&Setting::number, number()));
}

Codec<ParameterSpec> parameter() {
    using Key = ParameterSpec::Key;
    const auto key = record<Key>(
        "a parameter's key",
        {
            field("frame", &Key::frame, frame(), "Counted from the start of the clip.").required(),
            field("value", &Key::value, setting(),
                  "Numbers change steadily between keys, and True and False at them.")
                .required(),
        });
    const auto keyed = checked(
        into(&ParameterSpec::keys, list(key)), [](const Cursor& cursor, const ParameterSpec& /*read*/) {
            return !lists_nothing(cursor.value) || cursor.reject("a list of one key or more");
        });
    return either(is_list, keyed,
                  convert<ParameterSpec>(setting(), [](const Cursor& /*cursor*/, ParameterSpec::Setting value,
                                                       ParameterSpec& out) {
                      out.keys = {{0, value}};
                      return true;
                  }));
}

Codec<OverlaySpec> overlay() {
    return record<OverlaySpec>("an overlay",
                               {
                                   field("source", &OverlaySpec::source, source(), "Its motion.").required(),
                                   field("mode", &OverlaySpec::replaces,
                                         choice<bool>({{"add", false}, {"replace", true}}), "Default: add."),
                                   field("reference", &OverlaySpec::from_first_frame,
                                         choice<bool>({{"neutral", false}, {"first_frame", true}}),
                                         "What an added clip is a difference from. Default: neutral."),
                                   field("mask", &OverlaySpec::mask, list(located(text())),
                                         "The bones that it moves, with their children. Default: all."),
                                   field("weight",
                                         either(is_text, into(&OverlaySpec::weight_parameter, text()),
                                                into(&OverlaySpec::weight, number({}, Range{0, 10}))),
                                         "A number or a parameter. Default: 1."),
                               });
}

Codec<AdditiveSpec> additive() {
    return either(is_dict,
                  record<AdditiveSpec>("\"additive\"",
                                       {
                                           field("reference", &AdditiveSpec::reference, text(),
                                                 "The pose to subtract. Default: the first frame."),
                                       }),
                  into(&AdditiveSpec::enabled, flag()));
}

Codec<RootMotionSpec> root_motion() {
    const auto table = record<RootMotionSpec>(
        "\"root_motion\"",
        {
            field("velocity", &RootMotionSpec::velocity, tuple<3>(number("metres a second")),
                  "Of the root bone: [right, forward, up].")
                .required_unless({"arrive"}),
            field("arrive", &RootMotionSpec::arrive, position(),
                  "Where the root ends, from its start: [right, forward, up]. Travel is stretched and bent "
                  "to it."),
            field("turn_deg", &RootMotionSpec::turn_deg, angle(),
                  "How far it has turned left as it arrives. Default: as far as it does."),
        });
    const auto check = [](const Cursor& cursor, RootMotionSpec& out) {
        if (out.arrive) out.kind = RootMotionKind::Extract;
        const bool is_mixed = cursor.value.find("velocity") != nullptr && (out.arrive || out.turn_deg);
        return !is_mixed ||
               cursor.reject(R"(a dict with "velocity", or one with "arrive" and perhaps "turn_deg")");
    };
    return either(
        is_dict, checked(table, check),
        into(&RootMotionSpec::kind, choice<RootMotionKind>({{"in_place", RootMotionKind::InPlace},
                                                            {"extract", RootMotionKind::Extract}})));
}

Codec<EventSpec> event() {
    return record<EventSpec>(
        "an event", {
                        field("frame", &EventSpec::frame, frame(), "When it happens.").required(),
                        field("name", &EventSpec::name, text(), "What game code listens for.").required(),
                    });
}

}  // namespace animspec::fields
