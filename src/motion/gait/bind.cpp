#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/gait/gait.hpp"
#include "motion/gait/route.hpp"
#include "motion/gait/stroke.hpp"

namespace animspec {
namespace {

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

bool can_walk(Binder& binder) {
    const Origin& origin = binder.spec.gait->origin;
    if (binder.body.legs.size() >= 2 && binder.program.body->pelvis != kNoBone) return true;
    binder.diagnostics.add(Code::InvalidRig, origin.key(),
                           "a gait needs two legs or more, and they were not found on this rig",
                           R"(name them in "bone_map" or "anatomy", or make it "fly", "swim" or "slither")");
    return false;
}

void bind_style(Binder& binder, Journey& gait) {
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
}

void bind_journey(Binder& binder, const Route& route, Journey& gait) {
    const GaitSpec& spec = *binder.spec.gait;
    gait.ground = binder.program.ground;
    bind_style(binder, gait);
    const bool arrives = binder.spec.root_motion && binder.spec.root_motion->value.arrive;
    gait.is_made_in_place = route.is_steady && route.course.places.back().heading == 0 && !arrives;
    gait.travels_by_default = !spec.speed_keys.empty() || spec.path || gait.ground.stair_rise != 0;
}

void bind_steps(Binder& binder) {
    const GaitSpec& spec = *binder.spec.gait;
    const Program& program = binder.program;
    if (!can_walk(binder)) return;
    const Walker walker(binder.body);
    const std::optional<Route> route = bind_route(binder, walker);
    if (!route) return;
    Gait gait{{},
              plan_footsteps(walker, route->course,
                             {spec.type, !spec.speed_keys.empty(), is_one_cycle(spec, program.ground),
                              program.fps, program.ground})};
    gait.course = gait.plan.course;
    if (spec.step_height) gait.step_height = binder.length(*spec.step_height);
    bind_journey(binder, *route, gait);
    binder.gait = binder.steps = std::make_shared<const Gait>(std::move(gait));
}

void bind_strokes(Binder& binder) {
    std::optional<Stroke> stroke = stroke_for(binder);
    const std::optional<Route> route = stroke ? bind_route(binder, stroke->pace) : std::nullopt;
    if (!route || !follow_route(binder, *route, *stroke)) return;
    bind_journey(binder, *route, *stroke);
    binder.gait = binder.stroke = std::make_shared<const Stroke>(std::move(*stroke));
}

}  // namespace

void bind_gait(Binder& binder) {
    const GaitSpec& spec = *binder.spec.gait;
    if (!bind_length(binder, 1, spec.origin)) return;
    if (binder.spec.source)
        binder.diagnostics.add(Code::InvalidValue, spec.origin.key(),
                               "a clip starts from a gait or from a source, and not from both",
                               "put the source in \"overlays\"");
    is_on_foot(spec.type) ? bind_steps(binder) : bind_strokes(binder);
}

}  // namespace animspec
