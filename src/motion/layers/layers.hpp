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

std::function<double(int frame)> weight_of_layer(const LayerSpec& layer, const Program& program);

/// In radians, from either of its two keys.
double angular_amplitude(const LayerSpec& layer, double fallback);

// The functions that the table in layers.cpp names.
void bind_turning_wave(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_bob(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_noise(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_spring(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_recoil(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_lean(Binder& binder, const LayerSpec& layer, const BoundBone& target);

}  // namespace animspec
