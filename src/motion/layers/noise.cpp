#include "solve/noise.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "motion/layers/layers.hpp"

namespace animspec {
namespace {

constexpr double kNoiseAmplitude = 0.005;
constexpr double kNoiseFrequency = 0.3;

/// By role where there is one, so that the noise is the same on every rig and under every spelling.
std::string seed_name(const Body& body, const BoundBone& target) {
    const std::optional<Role> role = target.stands_in_for ? target.stands_in_for : body.roles[target.bone];
    return role ? standard_name(*role) : body.skeleton().label(target.bone);
}

}  // namespace

LayerSignal noise_signal(const Program& program, const LayerSpec& layer, double amplitude,
                         std::string_view name, int axis) {
    double values_a_frame = layer.frequency.value_or(kNoiseFrequency) / 10;
    std::int64_t period = 0;
    if (program.loop) {
        period = std::max<std::int64_t>(2, std::llround(values_a_frame * program.last_frame));
        values_a_frame = static_cast<double>(period) / program.last_frame;
    }
    const Noise noise{mix_bits(mix_text(static_cast<std::uint64_t>(layer.seed), name) + axis), period};
    return [=, window = window_of(layer, program)](int frame) {
        return window.weight(frame) * amplitude * noise.at(frame * values_a_frame);
    };
}

void bind_noise(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    Program& program = binder.program;
    const LayerAxis chosen = layer.axis ? layer.axis->value : LayerAxis::Pitch;
    const std::vector<BoneIndex> bones = sharing_bones(binder, layer, target);
    for (int axis = 0; axis < 3; ++axis) {
        if (chosen != LayerAxis::All && static_cast<int>(chosen) != axis) continue;
        const LayerSignal noise = noise_signal(
            program, layer, angular_amplitude(layer, kNoiseAmplitude) / static_cast<double>(bones.size()),
            seed_name(binder.body, target), axis);
        const auto add = [noise, axis](int frame, BoneNumbers& numbers) {
            numbers.angles[axis] += noise(frame);
        };
        for (const BoneIndex bone : bones) program.waves.push_back({bone, add, layer.origin});
    }
    for (const BoneIndex bone : bones) program.named.add(bone, Channel::Rotation);
}

}  // namespace animspec
