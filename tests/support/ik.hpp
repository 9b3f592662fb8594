#pragma once

#include "base/text.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {

inline const std::string kLimbs = "rig_setup=dict(presets=dict(humanoid_legs=True, humanoid_arms=True)), ";

inline std::string literal(const Vec3& point) {
    return "[" +
           join({format_number(point.x(), 10), format_number(point.y(), 10), format_number(point.z(), 10)},
                ", ") +
           "]";
}

/// A target's keys, spread evenly over 60 frames. `more` is added to each.
inline std::string path_through(const std::vector<Vec3>& points, const std::string& more = "") {
    std::string keys = "[";
    for (std::size_t i = 0; i < points.size(); ++i) {
        keys.append("dict(frame=")
            .append(std::to_string(60 * i / std::max<std::size_t>(points.size() - 1, 1)));
        keys.append(", location=").append(literal(points[i])).append(", ").append(more).append("), ");
    }
    return keys + "]";
}

/// One phase that holds `pose` and keys `targets`, which are the arguments of `dict(...)`.
inline std::string driving(const std::string& targets, const std::string& pose = "{}") {
    return "poses={'p': " + pose + "}, phases=[dict(frames=[0, 60], pose='p', ik_targets=dict(" + targets +
           "))]";
}

/// A straight line of joints "j0" to "jN" that hangs from "base", each 0.2 m further up.
inline Model rope(int bones, const Scramble& scramble = {}) {
    Joints joints{{"base", "", Vec3::Zero()}};
    for (int i = 0; i <= bones; ++i)
        joints.push_back({"j" + std::to_string(i), joints.back().name, {0, 1 + 0.2 * i, 0}});
    return scrambled_model(joints, scramble);
}

inline std::string rope_chain(int bones) {
    return "rig_setup=dict(ik_chains=[dict(name='rope', bones=[f'j{i}' for i in range(" +
           std::to_string(bones) + ")])]), ";
}

/// The most that a bone turns in world space from one frame to the next, in degrees.
inline double largest_turn(const BakedSpec& take, std::string_view name) {
    double largest = 0;
    for (int frame = 0; frame < 60; ++frame)
        largest = std::max(
            largest, angle_between(take.world(name, frame).rotation, take.world(name, frame + 1).rotation));
    return degrees(largest);
}

}  // namespace animspec::test
