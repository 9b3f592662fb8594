#include <algorithm>

#include "animspec/base/text.hpp"
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

struct LayerKind {
    std::string_view name;
    LayerType type;
    std::vector<std::string_view> keys;  ///< Those that it uses, besides the type and target.
};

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

bool uses(const LayerKind& kind, std::string_view key) {
    return std::find(kind.keys.begin(), kind.keys.end(), key) != kind.keys.end();
}

Codec<LayerType> layer_type() {
    std::vector<std::pair<std::string_view, LayerType>> options;
    for (const LayerKind& kind : layer_kinds()) options.emplace_back(kind.name, kind.type);
    return choice(std::move(options));
}

void note_keys_of_other_kinds(const Cursor& cursor, const LayerKind& kind) {
    const auto& kinds = layer_kinds();
    for (const auto& entry : cursor.value.dict()) {
        const bool known = std::any_of(kinds.begin(), kinds.end(),
                                       [&entry](const LayerKind& other) { return uses(other, entry.first); });
        if (!known || uses(kind, entry.first) || entry.second.is_none()) continue;
        cursor.diagnostics.add(
            Code::KeyNotUsed, cursor.at(entry).origin.key(),
            "a " + std::string(kind.name) + " layer does not use " + in_quotes(entry.first), "remove it");
    }
}

bool check_layer(const Cursor& cursor, LayerSpec& layer) {
    const auto& kinds = layer_kinds();
    const auto refuse = [&cursor](const Origin& origin, std::string message, std::string help) {
        cursor.diagnostics.add(Code::InvalidValue, origin, std::move(message), std::move(help));
        return true;
    };
    if (layer.amplitude_deg && layer.type == LayerType::Bob) {
        return refuse(layer.amplitude_deg->origin.key(), "a bob layer moves its bone, and does not turn it",
                      "give \"amplitude\", in metres");
    }
    note_keys_of_other_kinds(
        cursor, *std::find_if(kinds.begin(), kinds.end(),
                              [&layer](const LayerKind& kind) { return kind.type == layer.type; }));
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
                field("type", &LayerSpec::type, layer_type(), "What the layer adds.").required(),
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
}

}  // namespace animspec::fields
