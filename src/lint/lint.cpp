#include <algorithm>
#include <array>
#include <cmath>

#include "anim/resample.hpp"
#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr std::array kRules{check_joint_limits,   check_reach,        check_foot_slide,
                            check_penetration,    check_loop_seam,    check_pops,
                            check_gait_direction, check_lowered_arms, check_t_pose};

Measurements run_rules(Motion& motion) {
    for (const Leg& leg : motion.rig.legs) motion.legs.push_back(make_limb(motion.rig, leg));
    motion.soles.resize(motion.legs.size());
    PoseView pose(motion.skeleton(), motion.clip.poses.front());
    for (const Pose& frame : motion.clip.poses) {
        pose.look_at(frame);
        for (std::size_t leg = 0; leg < motion.legs.size(); ++leg)
            motion.soles[leg].push_back(
                sole_points(motion.rig, motion.rig.legs[leg], motion.legs[leg], pose));
    }
    for (const auto rule : kRules) rule(motion);
    return std::move(motion.measurements);
}

bool asks_for_contact(const Spec& spec, const Program& program) {
    const auto drives_a_leg = [](const Driver& driver) {
        const auto* chain = std::get_if<Chain>(&driver);
        return chain != nullptr && chain->leg && chain->follows_target();
    };
    const auto& drivers = program.rigging.drivers;
    return spec.ik_hints.ground_contact || program.gait || program.ground_contact ||
           std::any_of(drivers.begin(), drivers.end(), drives_a_leg);
}

Value style_of(const Animation& animation) {
    if (const Value* style = animation.extras.find("style")) return *style;
    return to_lower(animation.name).find("idle") != std::string::npos && loops(animation)
               ? Value(Value::Dict{{"intent", "idle"}})
               : Value();
}

}  // namespace

Measurements check_motion(const Spec& spec, const Program& program, const Baked& baked,
                          const Thresholds& thresholds, Diagnostics& diagnostics) {
    if (!spec.duration_frames) check_frames_in_range(spec, program.last_frame, diagnostics);
    Motion motion{*program.rig, baked.clip, thresholds, diagnostics, Authorship{spec, program, baked}};
    motion.style = spec.style;
    motion.ground = program.ground;
    motion.minds_the_ground = asks_for_contact(spec, program);
    return run_rules(motion);
}

Measurements check_clip(const Rig& rig, const Animation& animation, const Thresholds& thresholds,
                        Diagnostics& diagnostics) {
    Clip clip = resample(rig.skeleton(), animation, frame_rate_of(animation));
    clip.loop = loops(animation);
    Motion motion{rig, clip, thresholds, diagnostics};
    motion.subject = "in the clip " + in_quotes(animation.name) + ", ";
    motion.style = style_of(animation);
    motion.ground.level = rig.ground;
    return run_rules(motion);
}

}  // namespace animspec::lint
