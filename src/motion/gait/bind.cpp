#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/binder.hpp"

namespace animspec {
namespace {

struct GaitRow {
    GaitType type;
    double longest_stance;  ///< Shares of the cycle. A fast gait shortens its stance to keep it within reach.
    double shortest_stance;
    double step_height;                   ///< For hips at 0.95 m.
    double second_foot;                   ///< When a biped's right foot lands.
    std::array<double, 4> four_landings;  ///< Front left and right, then back.
};

constexpr std::array kGaits{
    GaitRow{GaitType::Walk, 0.6, 0.55, 0.07, 0.5, {0.25, 0.75, 0, 0.5}},
    GaitRow{GaitType::Trot, 0.48, 0.3, 0.13, 0.5, {0, 0.5, 0.5, 0}},
    GaitRow{GaitType::Run, 0.38, 0.18, 0.24, 0.5, {0, 0.5, 0.5, 0}},
    GaitRow{GaitType::Gallop, 0.35, 0.15, 0.22, 0.25, {0.5, 0.62, 0, 0.12}},
};

using Shades = std::initializer_list<std::pair<const char*, double>>;

/// A style may have keys of any name, so it takes one of the key's own words to give a slip away.
void warn_of_misspelt_key(Binder& binder, const char* key, Shades shades) {
    for (const Value::Entry& entry : binder.spec.style.dict()) {
        const auto is_its_word = [&entry](const auto& shade) { return entry.second == Value(shade.first); };
        if (!nearest_word(entry.first, {key}) || std::none_of(shades.begin(), shades.end(), is_its_word))
            continue;
        binder.diagnostics.add(Code::UnknownStyle, (binder.spec.origin / "style" / entry.first).key(),
                               "a gait does not read " + in_quotes(entry.first),
                               "did you mean " + in_quotes(key) + "?");
    }
}

/// A style's word, or a number from 0 to 1, as a shade from -1 to 1.
double shade_of(Binder& binder, const char* key, Shades shades) {
    const Value& style = binder.spec.style;
    const Value* value = style.find(key);
    if (value == nullptr && style.is_dict()) warn_of_misspelt_key(binder, key, shades);
    if (value == nullptr) return 0;
    if (value->is_number() && value->number() >= 0 && value->number() <= 1) return 2 * value->number() - 1;
    const std::string written = value->is_text() ? loose_form(value->text()) : "";
    std::vector<std::string> words;
    for (const auto& [word, shade] : shades) {
        if (written == word) return shade;
        words.emplace_back(word);
    }
    binder.diagnostics.add(Code::UnknownStyle, binder.spec.origin / "style" / key,
                           "a gait's " + in_quotes(key) + " cannot be " + value->describe(),
                           suggest(written, words, "it is a number from 0 to 1, or a word; the words"));
    return value->is_number() && std::isfinite(value->number()) ? std::copysign(1, value->number()) : 0;
}

/// The longest way that every foot can be carried along `direction` and back, about its place at rest.
double longest_stance_of(const Program& program, const Vec3& direction) {
    const PoseView rest(program.skeleton(), program.skeleton().rest_pose());
    double longest = std::numeric_limits<double>::max();
    for (const Limb& leg : program.body->legs) {
        const Vec3 sprawl = horizontal(leg.tip(rest) - rest.position(leg.upper));
        const double furthest = 0.6 * leg.reach(rest) + 0.39 * sprawl.norm();
        const double room =
            std::sqrt(std::max(furthest * furthest - across(sprawl, direction).squaredNorm(), 0.0));
        longest = std::min(longest, 2 * std::max(room - std::abs(sprawl.dot(direction)), 0.0));
    }
    return longest;
}

double landing_of(const GaitRow& row, std::size_t leg, std::size_t count) {
    if (count == 4) return row.four_landings[leg];
    if (count == 2) return leg == 0 ? 0 : row.second_foot;
    // Many legs step in two alternating sets, with a ripple from back to front.
    const std::size_t pair = leg / 2;
    return 0.5 * static_cast<double>((leg + pair) % 2) - 0.04 * static_cast<double>(pair);
}

bool can_walk(Binder& binder) {
    const Origin& origin = binder.spec.gait->origin;
    if (binder.spec.source)
        binder.diagnostics.add(Code::InvalidValue, origin.key(),
                               "a clip starts from a gait or from a source, and not from both",
                               "put the source in \"overlays\"");
    if (binder.program.ground.stair_rise != 0)
        binder.diagnostics.add(Code::InvalidValue, origin.key(), "a gait walks on slopes, but not on stairs");
    if (binder.body.legs.size() >= 2 && binder.program.body->pelvis != kNoBone) return true;
    binder.diagnostics.add(Code::InvalidRig, origin.key(),
                           "a gait needs two legs or more, and they were not found on this rig",
                           "name them in \"bone_map\"");
    return false;
}

}  // namespace

void bind_gait(Binder& binder) {
    if (!binder.spec.gait || !can_walk(binder)) return;
    const GaitSpec& spec = *binder.spec.gait;
    const Body& body = binder.body;
    Program& program = binder.program;
    const GaitRow& row = *std::find_if(kGaits.begin(), kGaits.end(),
                                       [&spec](const GaitRow& other) { return other.type == spec.type; });
    Gait gait{.direction = turn_about(CharacterSpace::up(), radians(spec.direction_deg)) * body.space.forward,
              .runs = spec.type != GaitType::Walk};
    const double seconds = program.last_frame / program.fps;
    const double longest = longest_stance_of(program, gait.direction);
    gait.stride =
        spec.speed ? binder.length(spec.speed->value) * seconds : 0.75 * longest / row.longest_stance;
    if (gait.stride * row.shortest_stance > longest) {
        const double fastest = longest / row.shortest_stance / seconds / binder.length(1);
        binder.diagnostics.add(Code::InvalidValue, spec.speed->origin,
                               "in a cycle of " + count_of(program.last_frame, "frame") +
                                   ", these legs can go from 0 to " +
                                   format_number(std::floor(fastest * 100) / 100) + " m/s",
                               "lower the speed, shorten \"duration_frames\", or choose a faster gait");
        return;
    }
    gait.stance = gait.stride > 0
                      ? std::clamp(0.75 * longest / gait.stride, row.shortest_stance, row.longest_stance)
                      : row.longest_stance;
    gait.effort = gait.stride > 0 ? gait.stance * gait.stride / longest : 0;
    gait.weight = shade_of(binder, "weight", {{"light", -1}, {"medium", 0}, {"normal", 0}, {"heavy", 1}});
    gait.energy = shade_of(binder, "energy",
                           {{"calm", -1},
                            {"low", -1},
                            {"tired", -1},
                            {"relaxed", -1},
                            {"medium", 0},
                            {"normal", 0},
                            {"neutral", 0},
                            {"high", 1},
                            {"energetic", 1},
                            {"explosive", 1},
                            {"aggressive", 1}});
    gait.step_height = spec.step_height ? binder.length(*spec.step_height)
                                        : row.step_height * (1 + 0.3 * gait.energy - 0.1 * gait.weight) *
                                              std::max(body.scale(), longest);
    for (const Leg& leg : body.legs)
        gait.feet.push_back({landing_of(row, gait.feet.size(), body.legs.size()),
                             pivots_of(body, leg.sole, leg.ankle, leg.toe)});

    // The gait is made in place, so its travel is given to the root as a velocity.
    if (program.root_motion && program.root_motion->kind == RootMotionKind::Extract) {
        program.root_motion = {
            RootMotionKind::Velocity,
            (gait.direction + program.ground.gradient.dot(gait.direction) * CharacterSpace::up()) *
                (gait.stride / seconds)};
    }
    binder.gait = std::move(gait);
}

}  // namespace animspec
