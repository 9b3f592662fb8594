#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "body/face.hpp"
#include "motion/layers/layers.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

constexpr double kBlinkPeriodSeconds = 3.5;
// Lids fall faster than they rise. The eased ends barely show, which leaves about 0.15 s.
constexpr double kClosingSeconds = 0.07;
constexpr double kOpeningSeconds = 0.12;

struct Blinks {
    std::vector<int> morphs;
    std::vector<double> shut;  ///< For each frame.
};

/// The span is cut into equal slots, each with one blink somewhere near its middle. So blinks never crowd,
/// and a loop's seam is one more gap.
std::vector<double> shut_at_each_frame(const Program& program, const LayerSpec& layer, FrameRange span,
                                       double slots) {
    constexpr double kSpread = 0.6;
    const LayerWindow window = window_of(layer, program);
    const double depth = layer.amplitude ? layer.amplitude->value : 1;
    const double closing = kClosingSeconds * program.fps;
    const double opening = kOpeningSeconds * program.fps;
    const std::uint64_t seed = mix_text(static_cast<std::uint64_t>(layer.seed), "blink");
    std::vector<double> shut(program.last_frame + 1);
    for (int slot = 0; slot < slots; ++slot) {
        const double place = (slot + 0.5 + kSpread * (unit_fraction(mix_bits(seed + slot)) - 0.5)) / slots;
        // On a frame, so that the eyes are seen to close at any rate.
        const int peak = static_cast<int>(std::lround(std::lerp(span.first, span.last, place)));
        const int last = std::min(span.last - 1, peak + static_cast<int>(opening));
        for (int frame = std::max(span.first + 1, peak - static_cast<int>(closing)); frame <= last; ++frame) {
            const double away = frame < peak ? (peak - frame) / closing : (frame - peak) / opening;
            shut[frame] = std::max(shut[frame], depth * window.weight(frame) * smoothstep(1 - away));
        }
    }
    return shut;
}

Blinks bind_blinks(Binder& binder, const LayerSpec& layer) {
    const Program& program = binder.program;
    const FrameRange written = layer.frames ? layer.frames->value : FrameRange{0, program.last_frame};
    const FrameRange span{std::clamp(written.first, 0, program.last_frame),
                          std::clamp(written.last, 0, program.last_frame)};
    const double period =
        layer.period_frames ? layer.period_frames->value : std::max(1.0, kBlinkPeriodSeconds * program.fps);
    if (program.loop && program.last_frame < period / 2) {
        binder.diagnostics.add(Code::PeriodAdjusted, layer.origin,
                               "this loop is so short that the eyes blink every " +
                                   count_of(program.last_frame, "frame") + ", and not every " +
                                   format_number(period),
                               "lengthen the loop, or blink in a clip of its own");
    }
    return {binder.morphs(layer.morph.value_or(Name{"blink", layer.origin})),
            shut_at_each_frame(program, layer, span,
                               std::max(1.0, std::round((span.last - span.first) / period)))};
}

/// A lid closes from wherever it is. A wink holds the blink back, or its eye would close twice over.
void close_eyes(const Morphs& face, const Blinks& blinks, Clip& clip) {
    const int left = expression_named(face, "blinkLeft").value();
    const int right = expression_named(face, "blinkRight").value();
    for (const Moment moment : clip.moments()) {
        const double wink = std::clamp(
            std::max(clip.morph_offset(left, moment), clip.morph_offset(right, moment)), 0.0F, 1.0F);
        for (const int morph : blinks.morphs) {
            const double offset = clip.morph_offset(morph, moment);
            clip.set_morph_offset(
                morph, moment,
                std::lerp(offset, 1.0 - face[morph].rest, (1 - wink) * blinks.shut[moment.frame]));
        }
    }
}

}  // namespace

Pass blink_pass(Binder& binder) {
    std::vector<Blinks> layers;
    for (const LayerSpec& layer : binder.spec.layers) {
        if (layer.type == LayerType::Blink && !binder.diagnostics.has(Code::LimitExceeded))
            layers.push_back(bind_blinks(binder, layer));
    }
    if (layers.empty()) return {};
    return [layers](const Program& program, Take& take) {
        for (const Blinks& blinks : layers) close_eyes(program.body->morphs(), blinks, take.clip);
    };
}

}  // namespace animspec
