#pragma once

#include <string>
#include <vector>

#include "animspec/anim/clip.hpp"
#include "animspec/base/value.hpp"

namespace animspec {

enum class Interpolation { Linear, Step, CubicSpline };

/// What a normalised short of glTF is divided by.
constexpr int kStepsIn16Bits = 32767;

/// The keys of one channel, laid out as glTF stores them.
struct Track {
    BoneIndex bone = kNoBone;
    Channel channel = Channel::Rotation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;  ///< Seconds, rising strictly.
    /// For each key x y z, or x y z w for a rotation. A spline has three such: in-tangent, value,
    /// out-tangent.
    std::vector<float> values;
    /// For a rotation whose values are all multiples of 1 / `kStepsIn16Bits`: they are written as shorts.
    bool is_16_bit = false;

    int width() const { return channel == Channel::Rotation ? 4 : 3; }
};

/// A clip as a file holds it.
struct Animation {
    std::string name;
    std::vector<Track> tracks;
    Value extras;

    double start_seconds() const;
    double end_seconds() const;
};

/// Sets the track's channel of `transform` to its value at `seconds`, as a glTF player would.
void sample(const Track& track, double seconds, Transform& transform);

/// The pose at `seconds`. A channel without a track is at rest.
Pose sample(const Skeleton& skeleton, const std::vector<Track>& tracks, double seconds);

}  // namespace animspec
