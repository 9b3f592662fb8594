// The wave and noise layers that move a morph.
#include "motion/layers/layers.hpp"
#include "motion/passes.hpp"

namespace animspec {

Pass face_waves_pass(Binder& binder) {
    constexpr double kUsualWeight = 0.1;
    std::vector<std::pair<int, LayerSignal>> waves;
    for (const LayerSpec& layer : binder.spec.layers) {
        if (!layer.morph || layer.type == LayerType::Blink) continue;
        const std::vector<int> morphs = binder.morphs(*layer.morph);
        if (morphs.empty()) continue;
        const double amplitude = layer.amplitude ? layer.amplitude->value : kUsualWeight;
        const LayerSignal signal =
            layer.type == LayerType::Noise
                ? noise_signal(binder.program, layer, amplitude, binder.body.morphs()[morphs[0]].name)
                : sine_signal(binder, layer, amplitude);
        for (const int morph : morphs) waves.emplace_back(morph, signal);
    }
    if (waves.empty()) return {};
    return [waves](const Program& /*program*/, Take& take) {
        Clip& clip = take.clip;
        for (const Moment moment : clip.moments()) {
            for (const auto& [morph, signal] : waves)
                clip.set_morph_offset(morph, moment, clip.morph_offset(morph, moment) + signal(moment.frame));
        }
    };
}

}  // namespace animspec
