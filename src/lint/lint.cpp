#include <algorithm>
#include <array>
#include <cmath>

#include "anim/resample.hpp"
#include "base/text.hpp"
#include "lint/motion.hpp"
#include "motion/contacts/find.hpp"

namespace animspec::lint {
namespace {

constexpr std::array kRules{
    check_joint_limits, check_self_penetration, check_balance,        check_reach, check_foot_slide,
    check_penetration,  check_loop_seam,        check_prop_seams,     check_pops,  check_gait_direction,
    check_lowered_arms, check_t_pose,           check_additive_pieces};

Measurements run_rules(Motion& motion) {
    motion.soles = sole_tracks(motion.body, motion.clip, motion.clip.frames());
    for (const auto rule : kRules) rule(motion);
    return std::move(motion.measurements);
}

/// A file says what a clip is for only in its name.
Value style_of(const Animation& animation) {
    if (const Value* style = animation.extras.find("style")) return *style;
    const std::string name = to_lower(animation.name);
    if (name.find("swim") != std::string::npos) return Value::Dict{{"intent", "swim"}};
    if (name.find("idle") != std::string::npos && loops(animation)) return Value::Dict{{"intent", "idle"}};
    return {};
}

}  // namespace

std::string naming_of_clip(std::string_view name) {
    return "in the clip " + in_quotes(name) + ", ";
}

Measurements check_motion(const Spec& spec, const Program& program, const Baked& baked,
                          const Thresholds& thresholds, Diagnostics& diagnostics) {
    if (!spec.duration_frames) check_frames_in_range(spec, program.last_frame, diagnostics);
    const std::optional<Take> travelling = back_on_its_course(*program.body, baked);
    const Take& take = travelling ? *travelling : baked;
    Motion motion{*program.body, take, take.clip, thresholds, diagnostics, Authorship{spec, program, baked}};
    motion.style = spec.style;
    motion.ground = program.ground;
    motion.minds_the_ground = program.places_feet;
    return run_rules(motion);
}

Measurements check_clip(const Body& body, const Animation& animation, const Thresholds& thresholds,
                        Diagnostics& diagnostics) {
    Take take{body.from_nodes(resample(body.nodes(), animation, frame_rate_of(animation)))};
    const Value style = style_of(animation);
    // A file's loop may lack its closing frame, so its contacts are read from end to end.
    find_contacts(body, {.level = body.ground}, rule_for_style(style), take);
    take.clip.loop = loops(animation);
    Motion motion{body, take, take.clip, thresholds, diagnostics};
    motion.subject = naming_of_clip(animation.name);
    motion.style = style;
    motion.ground.level = body.ground;
    motion.measurements.contacts = take.contacts;
    return run_rules(motion);
}

}  // namespace animspec::lint
