#pragma once

#include <string>

#include "animspec/api/animspec.hpp"

namespace animspec::test {

/// A stalk at (0, 1, 0), with a tip 1 m above it.
inline const std::string kStalkRig = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [1]}], "nodes": [
    {"name": "tip", "translation": [0, 1, 0]}, {"name": "stalk", "translation": [0, 1, 0], "children": [0]}]})";

/// A dict that pitches the stalk about x at an even pace, over one second. `more` is further keys.
inline std::string swing(const std::string& from, const std::string& to, const std::string& more = "") {
    return R"({"duration_frames": 30, "conventions": {"axes": "local"}, )" + more + R"(
    "poses": {"a": {"stalk": {"pitch": )" +
           from + R"(}}, "b": {"stalk": {"pitch": )" + to + R"(}}},
    "phases": [{"frames": [0, 30], "pose": "a", "timing_curve": "linear"}, {"frames": [30, 30], "pose": "b"}]})";
}

inline api::Options on_stalk(const std::string& folder = "") {
    return {.folder = folder, .rig_bytes = kStalkRig, .tolerance_mm = 0};
}

}  // namespace animspec::test
