
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

using LayerKind = Kind<LayerType>;

const std::vector<LayerKind>& layer_kinds() {
    static const std::vector<std::string_view> wave{"morph",         "axis",          "amplitude",
                                                    "amplitude_deg", "period_frames", "phase_offset",
                                                    "frames",        "fade_frames"};
    static const std::vector<LayerKind> kinds{
        {"breathing", LayerType::Breathing, wave},
        {"sway", LayerType::Sway, wave},
        {"bob",
         LayerType::Bob,
         {"morph", "amplitude", "period_frames", "phase_offset", "frames", "fade_frames"}},
        {"noise",
         LayerType::Noise,
         {"morph", "axis", "amplitude", "amplitude_deg", "frequency", "seed", "frames", "fade_frames"}},
        {"undulate",
         LayerType::Undulate,
         {"axis", "amplitude", "amplitude_deg", "period_frames", "phase_offset", "waves", "frames",
          "fade_frames"}},
        {"spring", LayerType::Spring, {"halflife", "frequency", "frames", "fade_frames"}},
        {"recoil", LayerType::Recoil, {"frame", "direction", "amplitude", "amplitude_deg"}},
        {"lean", LayerType::Lean, {"amplitude", "amplitude_deg", "frames", "fade_frames"}},
        {"blink", LayerType::Blink, {}},  // It has a table of its own.
    };
    return kinds;
}

/// Returns false if the layer is of no use.
bool check_morph_layer(const Cursor& cursor, const LayerSpec& layer) {
    const auto refuse = [&cursor](const Origin& origin, std::string message, std::string help) {
        cursor.diagnostics.add(Code::InvalidValue, origin.key(), std::move(message), std::move(help));
        return false;
    };
    if (!std::ranges::find(layer_kinds(), layer.type, &LayerKind::type)->uses("morph"))
        return refuse(layer.morph->origin, "this type of layer moves a bone, and no morph",
                      "give it a \"target\"");
    if (cursor.value.find("target") != nullptr)
        return refuse(layer.morph->origin, "this layer has both \"target\" and \"morph\"",
                      "write a layer for each");
    if (layer.amplitude_deg)
        return refuse(layer.amplitude_deg->origin, "a morph has a weight, and no angle",
                      "give \"amplitude\", where 1 is the whole morph");
    if (layer.axis)
        cursor.diagnostics.add(Code::KeyNotUsed, layer.axis->origin.key(), "a morph has no axis",
                               "remove it");
    return true;
}

bool check_layer(const Cursor& cursor, LayerSpec& layer) {
    const auto refuse = [&cursor](const Origin& origin, std::string message, std::string help) {
        cursor.diagnostics.add(Code::InvalidValue, origin, std::move(message), std::move(help));
        return true;
    };
    if (layer.morph && !check_morph_layer(cursor, layer)) return false;
    if (layer.amplitude_deg && layer.type == LayerType::Bob) {
        return refuse(layer.amplitude_deg->origin.key(), "a bob layer moves its bone, and does not turn it",
                      "give \"amplitude\", in metres");
    }
    note_keys_of_other_kinds(cursor, layer_kinds(), layer.type, "layer");
    if (layer.direction && layer.direction->value == Triple{})
        return refuse(layer.direction->origin, "a hit's direction cannot be [0, 0, 0]",
                      "write [right, forward, up]");
    if (layer.amplitude && layer.amplitude_deg) {
        return refuse(layer.amplitude_deg->origin.key(),
                      "this layer has both \"amplitude\" and \"amplitude_deg\"", "keep one of them");
    }
    if (layer.axis && layer.axis->value == LayerAxis::All &&
        (layer.type == LayerType::Breathing || layer.type == LayerType::Sway ||
         layer.type == LayerType::Undulate)) {
        return refuse(layer.axis->origin, "only a noise layer can turn about \"all\" axes",
                      "choose \"pitch\", \"yaw\" or \"roll\"");
    }
    return true;
}

bool is_blink(const Value& value) {
    const Value* type = value.find("type");
    return type != nullptr && type->is_text() && loose_form(type->text()) == "blink";
}

Codec<LayerSpec> blink_layer() {
    return record<LayerSpec>(
        "a blink layer",
        {
            field("type", &LayerSpec::type, choice<LayerType>({{"blink", LayerType::Blink}}),
                  "Closes the eyes now and then.")
                .required(),
            field("morph", &LayerSpec::morph, text(), "What closes them. Default: the expression blink."),
            field("amplitude", &LayerSpec::amplitude, fraction(), "How far they close. Default: 1."),
            field("period_frames", &LayerSpec::period_frames, number("frames", Range::from(1)),
                  "The mean time between blinks. Default: 3.5 seconds."),
            field("seed", &LayerSpec::seed, integer(), "Picks other times."),
            field("frames", &LayerSpec::frames, frame_range(), "Confines the layer to these frames."),
            field("fade_frames", &LayerSpec::fade_frames, number("frames", Range::from(0)),
                  "Fades it in and out within its frames."),
            unused_field<LayerSpec>("target", "A blink moves a morph, and no bone."),
        });
}

Codec<LayerSpec> moving_layer() {
    const auto axis = choice<LayerAxis>({{"pitch", LayerAxis::Pitch},
                                         {"yaw", LayerAxis::Yaw},
                                         {"roll", LayerAxis::Roll},
                                         {"all", LayerAxis::All}});
    return checked(
        record<LayerSpec>(
            "a layer",
            {
                field("type", &LayerSpec::type, kind_choice(layer_kinds()), "What the layer adds.")
                    .required(),
                field("target", &LayerSpec::target, text(),
                      "The bone that it moves. Required, unless there is a morph.")
                    .required_unless({"morph"}),
                field("morph", &LayerSpec::morph, text(),
                      "For a wave or noise, the morph or expression that it moves in place of a bone."),
                field("axis", &LayerSpec::axis, axis,
                      "The axis to turn about; \"all\" is for noise. Default: pitch; undulate yaw."),
                field("amplitude", &LayerSpec::amplitude, number(),
                      "Radians, or metres for bob. Default: 0.01; noise 0.005, recoil 0.3, lean 0.35, "
                      "undulate 0.25. For a "
                      "morph, a weight. Default: 0.1."),
                field("amplitude_deg", &LayerSpec::amplitude_deg, angle(), "The amplitude in degrees."),
                field("period_frames", &LayerSpec::period_frames, number("frames", Range::from(0.001)),
                      "The length of one wave. Default: 60."),
                field("phase_offset", &LayerSpec::phase_offset, number("radians"),
                      "Where in the wave frame 0 lies."),
                field("waves", &LayerSpec::waves, number({}, Range{-100, 100}),
                      "How many waves lie along what undulates. Below 0, they run toward its base. Default: "
                      "1."),
                field("frequency", &LayerSpec::frequency, number({}, Range{0, 1000}),
                      "Noise takes a new value every 10 / frequency frames. Default: 0.3. A spring swings "
                      "this often a second. Default: 2."),
                field("seed", &LayerSpec::seed, integer(), "Picks another noise."),
                field("halflife", &LayerSpec::halflife, number("seconds", Range{0.001, 100}),
                      "In which a spring's swing dies to half. Default: 0.15."),
                field("frame", &LayerSpec::frame, frame(), "When a recoil's hit lands."),
                field("direction", &LayerSpec::direction, tuple<3>(number()),
                      "The way that the hit travels. Default: backward."),
                field("frames", &LayerSpec::frames, frame_range(), "Confines the layer to these frames."),
                field("fade_frames", &LayerSpec::fade_frames, number("frames", Range::from(0)),
                      "Fades it in and out within its frames."),
            }),
        check_layer);
}

}  // namespace

Codec<LayerSpec> layer() {
    return either(is_blink, blink_layer(), moving_layer());
}

}  // namespace animspec::fields
