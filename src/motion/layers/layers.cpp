#include "motion/layers/layers.hpp"

#include <array>

namespace animspec {
namespace {

struct LayerRow {
    LayerType type;
    void (*bind)(Binder&, const LayerSpec&, const BoundBone&);
};

/// The layers that add to a bone's numbers. One that reacts to the motion is a pass.
constexpr std::array kLayers{
    LayerRow{LayerType::Breathing, bind_turning_wave},
    LayerRow{LayerType::Sway, bind_turning_wave},
    LayerRow{LayerType::Bob, bind_bob},
    LayerRow{LayerType::Undulate, bind_undulation},
    LayerRow{LayerType::Noise, bind_noise},
    LayerRow{LayerType::Recoil, bind_recoil},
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

double angular_amplitude(const LayerSpec& layer, double fallback) {
    if (layer.amplitude_deg) return radians(layer.amplitude_deg->value);
    return layer.amplitude ? layer.amplitude->value : fallback;
}

void for_each_layer(Binder& binder, LayerType type,
                    const std::function<void(const LayerSpec&, const BoundBone&)>& bind) {
    for (const LayerSpec& layer : binder.spec.layers) {
        if (layer.type != type || layer.morph) continue;
        const std::optional<BoundBone> target = binder.bone(layer.target);
        if (!target) continue;
        const auto& chains = binder.match(layer.target.value).chains;
        if (chains.empty()) bind(layer, *target);
        for (const std::vector<BoneIndex>& chain : chains) bind(layer, {chain.front()});
    }
}

std::vector<BoneIndex> sharing_bones(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    for (const std::vector<BoneIndex>& chain : binder.match(layer.target.value).chains) {
        if (chain.front() == target.bone) return chain;
    }
    return {target.bone};
}

void bind_waves(Binder& binder) {
    for (const LayerRow& row : kLayers)
        for_each_layer(binder, row.type, std::bind_front(row.bind, std::ref(binder)));
}

}  // namespace animspec
