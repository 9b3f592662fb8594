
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
    };
    return kinds;
}

bool is_supported(const Cursor& cursor) {
    const Value* type = cursor.value.find("type");
    if (type == nullptr || (*type != Value("spring") && *type != Value("recoil") && *type != Value("lean")))
        return true;
    cursor.diagnostics.add(Code::InvalidValue, cursor.origin / "type",
                           "a " + type->text() + " layer is not supported yet");
    return false;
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
    const auto table = checked(
        record<LayerSpec>(
            "a layer",
            {
                field("type", &LayerSpec::type, kind_choice(layer_kinds()), "What the layer adds.")
                    .required(),
                field("target", &LayerSpec::target, text(), "The bone that it moves.").required(),
                field("axis", &LayerSpec::axis, axis,
                      "The axis to turn about; \"all\" is for noise. Default: pitch."),
                field("amplitude", &LayerSpec::amplitude, number(),
                      "Radians, or metres for bob. Default: 0.01, or 0.005 for noise."),
                field("amplitude_deg", &LayerSpec::amplitude_deg, angle(), "The amplitude in degrees."),
                field("period_frames", &LayerSpec::period_frames, number("frames", Range::from(0.001)),
                      "The length of one wave. Default: 60."),
                field("phase_offset", &LayerSpec::phase_offset, number("radians"),
                      "Where in the wave frame 0 lies."),
                field("frequency", &LayerSpec::frequency, number({}, Range::positive(1000)),
                      "Noise takes a new value every 10 / frequency frames. Default: 0.3."),
                field("seed", &LayerSpec::seed, integer(), "Picks another noise."),
                field("frames", &LayerSpec::frames, frame_range(), "Confines the layer to these frames."),
                field("fade_frames", &LayerSpec::fade_frames, number("frames", Range::from(0)),
                      "Fades it in and out within its frames."),
            }),
        check_layer);
    return {table.shape, [read = table.read](const Cursor& cursor, LayerSpec& out) {
                return is_supported(cursor) && read(cursor, out);
            }};
}

}  // namespace animspec::fields
