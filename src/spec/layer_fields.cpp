
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

using LayerKind = Kind<LayerType>;

const std::vector<LayerKind>& layer_kinds() {
    static const std::vector<std::string_view> wave{
        "axis", "amplitude", "amplitude_deg", "period_frames", "phase_offset", "frames", "fade_frames"};
    static const std::vector<LayerKind> kinds{
        {"breathing", LayerType::Breathing, wave},
        {"sway", LayerType::Sway, wave},
        {"bob", LayerType::Bob, {"amplitude", "period_frames", "phase_offset", "frames", "fade_frames"}},
        {"noise",
         LayerType::Noise,
         {"axis", "amplitude", "amplitude_deg", "frequency", "seed", "frames", "fade_frames"}},
        {"spring", LayerType::Spring, {"halflife", "frequency", "frames", "fade_frames"}},
        {"recoil", LayerType::Recoil, {"frame", "direction", "amplitude", "amplitude_deg"}},
        {"lean", LayerType::Lean, {"amplitude", "amplitude_deg", "frames", "fade_frames"}},
    };
    return kinds;
}

bool check_layer(const Cursor& cursor, LayerSpec& layer) {
    const auto refuse = [&cursor](const Origin& origin, std::string message, std::string help) {
        cursor.diagnostics.add(Code::InvalidValue, origin, std::move(message), std::move(help));
        return true;
    };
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
        (layer.type == LayerType::Breathing || layer.type == LayerType::Sway)) {
        return refuse(layer.axis->origin, "only a noise layer can turn about \"all\" axes",
                      "choose \"pitch\", \"yaw\" or \"roll\"");
    }
    return true;
}

}  // namespace

Codec<LayerSpec> layer() {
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
                field("target", &LayerSpec::target, text(), "The bone that it moves.").required(),
                field("axis", &LayerSpec::axis, axis,
                      "The axis to turn about; \"all\" is for noise. Default: pitch."),
                field("amplitude", &LayerSpec::amplitude, number(),
                      "Radians, or metres for bob. Default: 0.01; noise 0.005, recoil 0.3, lean 0.35."),
                field("amplitude_deg", &LayerSpec::amplitude_deg, angle(), "The amplitude in degrees."),
                field("period_frames", &LayerSpec::period_frames, number("frames", Range::from(0.001)),
                      "The length of one wave. Default: 60."),
                field("phase_offset", &LayerSpec::phase_offset, number("radians"),
                      "Where in the wave frame 0 lies."),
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

Codec<GaitSpec> gait() {
    const auto type = choice<GaitType>({{"walk", GaitType::Walk},
                                        {"run", GaitType::Run},
                                        {"trot", GaitType::Trot},
                                        {"gallop", GaitType::Gallop}});
    return record<GaitSpec>(
        "\"gait\"",
        {
            field("type", &GaitSpec::type, type, "The order and timing of the footfalls.").required(),
            field("speed", &GaitSpec::speed, number("metres a second", Range::from(0)),
                  "Default: what suits the legs and the cycle's length."),
            field("direction_deg", &GaitSpec::direction_deg, angle(),
                  "The way that it travels: 90 is left, and 180 backward."),
            field("step_height", &GaitSpec::step_height, number("metres", Range::from(0)),
                  "How high each foot is lifted."),
        });
}

}  // namespace animspec::fields
