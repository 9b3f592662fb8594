#pragma once

#include <algorithm>
#include <string>

#include "script/evaluate.hpp"
#include "spec/decode.hpp"
#include "support/catch.hpp"

namespace animspec::test {

/// The variables of a Python file.
inline Value evaluated(const std::string& text) {
    const script::Source source{"clip.spec.py", text};
    return script::Job(source, {}).finish();
}

/// A spec of 60 frames from the arguments of `dict(...)`. `keyed((frame, pose), ...)` gives poses and
/// adjacent phases.
inline std::string spec_text(const std::string& keys) {
    return R"(
def keyed(*poses, curve="linear", end=60):
    starts = [frame for frame, _ in poses]
    return dict(poses={f"p{frame}": pose for frame, pose in poses},
                phases=[dict(frames=[a, b], pose=f"p{a}", timing_curve=curve) for a, b in zip(starts, starts[1:] + [end])])
def legs(left, right):
    return {part + side: dict(pitch=pitch) for side, pair in zip("LR", (left, right)) for part, pitch in zip(("UpperLeg", "LowerLeg"), pair)}
ANIMATION = {"duration_frames": 60, **dict()" +
           keys + ")}\n";
}

/// The message and help of each finding with a code, one a line.
inline std::string said(const Diagnostics& diagnostics, Code code) {
    std::string text;
    for (const Diagnostic& item : diagnostics.items()) {
        if (item.code == code) text.append(item.message).append(" | ").append(item.help).append("\n");
    }
    return text;
}

inline std::string all_said(const Diagnostics& diagnostics) {
    std::string text;
    for (const Code code : all_codes()) text += said(diagnostics, code);
    return text;
}

}  // namespace animspec::test
