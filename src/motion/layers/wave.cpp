// The breathing, sway and bob layers.
#include <cmath>

#include "base/text.hpp"
#include "motion/layers/layers.hpp"

namespace animspec {
namespace {

constexpr double kWaveAmplitude = 0.01;
constexpr double kWavePeriodFrames = 60;

}  // namespace

double fitted_period(Binder& binder, const LayerSpec& layer) {
    const double written = layer.period_frames ? layer.period_frames->value : kWavePeriodFrames;
    const Program& program = binder.program;
    if (!program.loop) return written;
    const double cycles = std::max(1.0, std::round(program.last_frame / written));
    const double fitted = program.last_frame / cycles;
    if (std::abs(fitted - written) > 1e-3) {
        binder.diagnostics.add(
            Code::PeriodAdjusted, layer.period_frames ? layer.period_frames->origin : layer.origin,
            "a period of " + format_number(written) + " frames became " + format_number(fitted) +
                ", so that the loop holds " + count_of(static_cast<std::size_t>(cycles), "whole cycle"),
            "choose a period that divides the loop's " + count_of(program.last_frame, "frame"));
    }
    return fitted;
}

LayerSignal sine_signal(Binder& binder, const LayerSpec& layer, double amplitude) {
    return [amplitude, period = fitted_period(binder, layer), phase = layer.phase_offset,
            window = window_of(layer, binder.program)](int frame) {
        return window.weight(frame) * amplitude * std::sin(2 * kPi * frame / period + phase);
    };
}

void bind_turning_wave(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    const LayerAxis axis = layer.axis ? layer.axis->value : LayerAxis::Pitch;
    const double sign = axis == LayerAxis::Pitch ? binder.pitch_sign(target.bone) : 1;
    const std::vector<BoneIndex> bones = sharing_bones(binder, layer, target);
    const LayerSignal sine = sine_signal(
        binder, layer, sign * angular_amplitude(layer, kWaveAmplitude) / static_cast<double>(bones.size()));
    const auto add = [sine, axis](int frame, BoneNumbers& numbers) {
        numbers.angles[static_cast<int>(axis)] += sine(frame);
    };
    for (const BoneIndex bone : bones) {
        binder.program.waves.push_back({bone, add, layer.origin});
        binder.program.named.add(bone, Channel::Rotation);
    }
}

void bind_bob(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    if (target.stands_in_for) return;
    const LayerSignal sine =
        sine_signal(binder, layer, binder.length(layer.amplitude ? layer.amplitude->value : kWaveAmplitude));
    const auto add = [sine](int frame, BoneNumbers& numbers) { numbers.rise += sine(frame); };
    binder.program.waves.push_back({target.bone, add, layer.origin});
    binder.program.named.add(target.bone, Channel::Translation);
}

}  // namespace animspec
