#include "lint/motion.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace animspec::lint {
namespace {

constexpr double kFlatFoot = radians(20);
constexpr double kStandingMm = 15;
constexpr double kSettledMmASecond = 60;

std::string frames_in_words(const Excess& excess) {
    const FrameRange& frames = excess.frames;
    std::string words = frames.first == frames.last
                            ? "frame " + std::to_string(frames.first)
                            : "frames " + std::to_string(frames.first) + " to " + std::to_string(frames.last);
    if (excess.other_stretches > 0) words += ", and " + count_of(excess.other_stretches, "more time");
    return words;
}

}  // namespace

std::optional<Excess> worst_excess(const std::vector<double>& sizes, double limit) {
    const auto worst = std::max_element(sizes.begin(), sizes.end());
    if (worst == sizes.end() || !(*worst > limit)) return std::nullopt;
    const int frame = static_cast<int>(worst - sizes.begin());
    Excess excess{{frame, frame}, frame, *worst};
    while (excess.frames.first > 0 && sizes[excess.frames.first - 1] > limit) --excess.frames.first;
    while (excess.frames.last + 1 < static_cast<int>(sizes.size()) && sizes[excess.frames.last + 1] > limit)
        ++excess.frames.last;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const bool starts = sizes[i] > limit && (i == 0 || sizes[i - 1] <= limit);
        if (starts && static_cast<int>(i) != excess.frames.first) ++excess.other_stretches;
    }
    return excess;
}

std::string Motion::label(BoneIndex bone) const {
    return in_quotes(skeleton().label(bone));
}

bool Motion::intent_is(std::string_view intent) const {
    const Value* word = style.find("intent");
    return word != nullptr && word->is_text() && to_lower(word->text()) == intent;
}

bool Motion::is_finished_work() const {
    return !author || (author->program.plays_a_source && !minds_the_ground);
}

bool Motion::feet_have_ground() const {
    const auto stands = [this](const SolePoints& before, const SolePoints& sole) {
        const Vec3 along = sole.points[1] - sole.points[0];
        const double height = ground.clearance(sole);
        return std::abs(along.y()) <= std::sin(kFlatFoot) * along.norm() && height < metres(kStandingMm) &&
               std::abs(height - ground.clearance(before)) * clip.fps < metres(kSettledMmASecond);
    };
    if (author && author->spec.gait) return is_on_foot(author->spec.gait->type);
    if (intent_is("swim") && !minds_the_ground) return false;
    return !(is_finished_work() || (body.is_creature() && !minds_the_ground)) ||
           std::ranges::any_of(soles, [&](const std::vector<SolePoints>& track) {
               return std::adjacent_find(track.begin(), track.end(), stands) != track.end();
           });
}

double Motion::limit(Code code, double mm) const {
    const auto chosen = thresholds.find(code);
    return metres(chosen == thresholds.end() ? mm : chosen->second);
}

void Motion::measure(const std::string& name, double size) {
    const double rounded = std::round(std::max(size, 0.0) * 100) / 100;
    for (auto& [known, worst] : measurements.metrics) {
        if (known != name) continue;
        worst = std::max(worst.number(), rounded);
        return;
    }
    measurements.metrics.emplace_back(name, rounded);
}

Diagnostic& Motion::report(Code code, BoneIndex bone, const Excess& excess, const std::string& unit,
                           const std::string& verb, const std::string& rest) {
    const std::string size = format_number(excess.size, excess.size < 20 ? 1 : 0) + " " + unit;
    Diagnostic finding{code,
                       subject + join({label(bone), verb, size + rest, "at", frames_in_words(excess)}, " ")};
    finding.fact = {skeleton().label(bone), excess.frames.first, excess.frames.last,
                    std::round(excess.size * 100) / 100, unit};
    diagnostics.add(std::move(finding));
    return diagnostics.items().back();
}

BoneIndex foot_of(const Limb& leg) {
    return leg.end != kNoBone ? leg.end : leg.tip_bone;
}

}  // namespace animspec::lint
