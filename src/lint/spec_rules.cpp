// The rules that need no rig.
#include <cmath>

#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kLargestAmplitude = 0.5;

std::string range_in_words(const FrameRange& frames) {
    return "[" + std::to_string(frames.first) + ", " + std::to_string(frames.last) + "]";
}

/// Phases that only key targets run beside the others, so only those with poses can overlap.
void check_phase_overlap(const Spec& spec, Diagnostics& diagnostics) {
    const PhaseSpec* furthest = nullptr;
    for (const PhaseSpec& phase : spec.phases) {
        if (!phase.pose) continue;
        if (furthest != nullptr && phase.first() < furthest->last()) {
            diagnostics.add(Code::PhaseOverlap, phase.frames->origin,
                            "the frames " + range_in_words(phase.frames->value) +
                                " overlap those of an earlier phase, " +
                                range_in_words(furthest->frames->value),
                            "start this phase at frame " + std::to_string(furthest->last()) +
                                ", or end the other at frame " + std::to_string(phase.first()));
        }
        if (furthest == nullptr || phase.last() > furthest->last()) furthest = &phase;
    }
}

void check_amplitudes(const Spec& spec, Diagnostics& diagnostics) {
    for (const LayerSpec& layer : spec.layers) {
        const bool turns_by_amplitude = layer.type == LayerType::Breathing || layer.type == LayerType::Sway ||
                                        layer.type == LayerType::Noise;
        if (!turns_by_amplitude || layer.morph || !layer.amplitude ||
            std::abs(layer.amplitude->value) <= kLargestAmplitude)
            continue;
        const std::string written = format_number(layer.amplitude->value);
        diagnostics.add(Code::AmplitudeTooLarge, layer.amplitude->origin,
                        join({"an amplitude of", written, "radians is",
                              format_number(degrees(layer.amplitude->value), 0), "degrees"},
                             " "),
                        "if you meant degrees, write \"amplitude_deg\": " + written);
    }
}

}  // namespace

void check_frames_in_range(const Spec& spec, int last, Diagnostics& diagnostics) {
    const auto check = [&](const FrameRange& frames, const Origin& origin) {
        if (frames.first >= 0 && frames.last <= last) return;
        diagnostics.add(Code::FrameOutOfRange, origin,
                        "frame " + std::to_string(frames.first < 0 ? frames.first : frames.last) +
                            " lies outside the clip, which runs from 0 to " + std::to_string(last),
                        frames.first < 0 ? "frames count from 0" : "move it, or raise \"duration_frames\"");
    };
    const auto check_keys = [&check](const auto& keys) {
        for (const auto& key : keys) check({key.frame, key.frame}, key.origin / "frame");
    };
    for (const PhaseSpec& phase : spec.phases) {
        check(phase.frames->value, phase.frames->origin);
        for (const auto& target : phase.targets) check_keys(target.value.keys);
        for (const auto& blend : phase.ikfk_blend) check_keys(blend.value);
    }
    check_keys(spec.events);
    for (const LayerSpec& layer : spec.layers) {
        if (layer.frames) check(layer.frames->value, layer.frames->origin);
        // A recoil may be under way as the clip begins, and a loop's comes round wherever it is put.
        if (!spec.loop && layer.frame.value > last)
            check({layer.frame.value, layer.frame.value}, layer.frame.origin);
    }
    for (const ContactSpec& contact : spec.contacts.value_or(std::vector<ContactSpec>{}))
        check(contact.frames.value, contact.frames.origin);
}

void check_spec(const Spec& spec, Diagnostics& diagnostics) {
    check_phase_overlap(spec, diagnostics);
    if (spec.duration_frames) check_frames_in_range(spec, spec.duration_frames->value, diagnostics);
    check_amplitudes(spec, diagnostics);
}

}  // namespace animspec::lint
