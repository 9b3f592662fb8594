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

/// Leaves out those whose target finds no bone, which is reported.
void for_each_layer(Binder& binder, LayerType type,
                    const std::function<void(const LayerSpec&, const BoundBone&)>& bind);

/// In radians, from either of its two keys.
double angular_amplitude(const LayerSpec& layer, double fallback);

// The functions that the table in layers.cpp names.
void bind_turning_wave(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_bob(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_noise(Binder& binder, const LayerSpec& layer, const BoundBone& target);
void bind_recoil(Binder& binder, const LayerSpec& layer, const BoundBone& target);

}  // namespace animspec
