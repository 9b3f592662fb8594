#include "export/expressions.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace animspec {
namespace {

/// Which of `Morph::overrides` an expression yields to, if any.
std::optional<std::size_t> overridden_as(const Morph& expression) {
    constexpr auto kMouthShapes = std::to_array<std::string_view>({"aa", "ih", "ou", "ee", "oh"});
    constexpr auto kBlinks = std::to_array<std::string_view>({"blink", "blinkLeft", "blinkRight"});
    if (contains(kBlinks, expression.name)) return 0;
    if (contains(kLookNames, expression.name)) return 1;
    if (contains(kMouthShapes, expression.name)) return 2;
    return std::nullopt;
}

/// `weights` go with `expressions`.
void apply_expression_rules(const Morphs& morphs, const std::vector<int>& expressions,
                            std::vector<double>& weights) {
    std::array<double, 3> room{1, 1, 1};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Morph& own = morphs[expressions[i]];
        if (own.is_binary) weights[i] = weights[i] > 0.5 ? 1 : 0;
        for (std::size_t kind = 0; kind < room.size(); ++kind) {
            if (kind == overridden_as(own)) continue;
            if (own.overrides[kind] == Morph::Override::Blend) room[kind] -= weights[i];
            if (own.overrides[kind] == Morph::Override::Block && weights[i] > 0) room[kind] = 0;
        }
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Morph& own = morphs[expressions[i]];
        if (const auto kind = overridden_as(own)) weights[i] *= std::max(room[*kind], 0.0);
        if (own.is_binary && weights[i] < 1) weights[i] = 0;
    }
}

}  // namespace

Clip without_expressions(const Morphs& morphs, const Clip& clip, bool is_difference) {
    Clip face({}, clip.last_frame(), clip.fps);
    face.add_snaps(clip.snaps());
    std::vector<int> targets;
    std::vector<int> expressions;
    for (const int morph : clip.morphs())
        (morphs[morph].is_expression() ? expressions : targets).push_back(morph);
    for (const Moment moment : clip.moments()) {
        for (const int target : targets)
            face.set_morph_offset(target, moment, clip.morph_offset(target, moment));
        std::vector<double> weights =
            collect<double>(expressions, [&](int morph) { return clip.morph_offset(morph, moment); });
        if (!is_difference) apply_expression_rules(morphs, expressions, weights);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            for (const auto [target, share] : morphs[expressions[i]].binds) {
                const double before = face.morph_offset(target, moment);
                // Two expressions that close one lid must not drive it through the cheek.
                const double most = std::max(before, std::max(share, 1.0) - morphs[target].rest);
                const double sum = before + share * weights[i];
                face.set_morph_offset(target, moment, is_difference ? sum : std::min(sum, most));
            }
        }
    }
    return face;
}

}  // namespace animspec
