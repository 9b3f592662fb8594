#pragma once

#include "motion/binder.hpp"

namespace animspec {

/// How much of a layer is heard at each frame.
struct LayerWindow {
    std::optional<FrameRange> frames;
    double fade_frames = 0;

    double weight(int frame) const;
};

LayerWindow window_of(const LayerSpec& layer, const Program& program);

/// What a layer adds at each frame, within its window.
using LayerSignal = std::function<double(int frame)>;

/// In frames. A loop holds a whole number of them.
double fitted_period(Binder& binder, const LayerSpec& layer);

LayerSignal sine_signal(Binder& binder, const LayerSpec& layer, double amplitude);

/// Each `name`, and each `axis` of one, has a noise of its own.
LayerSignal noise_signal(const Program& program, const LayerSpec& layer, double amplitude,
                         std::string_view name, int axis = 0);

/// Leaves out those that move a morph, and those whose target finds no bone, which is reported.
void for_each_layer(Binder& binder, LayerType type,
                    const std::function<void(const LayerSpec&, const BoundBone&)>& bind);

/// The whole tail or wing that starts at `target`, if the layer names that; else the one bone.
std::vector<BoneIndex> sharing_bones(Binder& binder, const LayerSpec& layer, const BoundBone& target);

/// In radians, from either of its two keys.
double angular_amplitude(const LayerSpec& layer, double fallback);

// The functions that the table in layers.cpp names.
void bind_turning_wave(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_undulation(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_bob(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_noise(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_recoil(Binder& binder, const LayerSpec& layer, const BoundBone& target);

}  // namespace animspec
