#include "motion/layers/layers.hpp"

#include <array>

namespace animspec {
namespace {

struct LayerRow {
    LayerType type;
    void (*bind)(Binder&, const LayerSpec&, const BoundBone&);
};

constexpr std::array kLayers{
    LayerRow{LayerType::Breathing, bind_turning_wave},
    LayerRow{LayerType::Sway, bind_turning_wave},
    LayerRow{LayerType::Bob, bind_bob},
    LayerRow{LayerType::Noise, bind_noise},
    LayerRow{LayerType::Spring, bind_spring},
    LayerRow{LayerType::Recoil, bind_recoil},
    LayerRow{LayerType::Lean, bind_lean},
};

}  // namespace

double LayerWindow::weight(int frame) const {
    if (!frames) return 1;
    const double inside = std::min(frame - frames->first, frames->last - frame);
    if (inside < 0) return 0;
    return fade_frames > 0 ? smoothstep(inside / fade_frames) : 1;
}

LayerWindow window_of(const LayerSpec& layer, const Program& program) {
    if (layer.frames) return {layer.frames->value, layer.fade_frames};
    if (layer.fade_frames > 0) return {FrameRange{0, program.last_frame}, layer.fade_frames};
    return {};
}

std::function<double(int frame)> weight_of_layer(const LayerSpec& layer, const Program& program) {
    return [window = window_of(layer, program)](int frame) { return window.weight(frame); };
}

double angular_amplitude(const LayerSpec& layer, double fallback) {
    if (layer.amplitude_deg) return radians(layer.amplitude_deg->value);
    return layer.amplitude ? layer.amplitude->value : fallback;
}

void bind_layers(Binder& binder) {
    for (const LayerSpec& layer : binder.spec.layers) {
        const std::optional<BoundBone> target = binder.bone(layer.target);
        for (const LayerRow& row : kLayers) {
            if (target && row.type == layer.type) row.bind(binder, layer, *target);
        }
    }
}

}  // namespace animspec
