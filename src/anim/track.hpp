#pragma once

#include <optional>
#include <string>
#include <vector>

#include "anim/clip.hpp"
#include "base/value.hpp"

namespace animspec {

enum class Interpolation { Linear, Step, CubicSpline };

/// What a normalised short of glTF is divided by.
constexpr int kStepsIn16Bits = 32767;

/// x y z w of a rotation, or x y z 0.
using ChannelValue = Eigen::Vector4d;

inline ChannelValue value_of(const Transform& transform, Channel channel) {
    if (channel == Channel::Rotation) return transform.rotation.coeffs();
    const Vec3& vector = channel == Channel::Translation ? transform.translation : transform.scale;
    return {vector.x(), vector.y(), vector.z(), 0};
}

/// A rotation is taken as it is, at any length.
inline void set_value(Transform& transform, Channel channel, const ChannelValue& value) {
    if (channel == Channel::Rotation) {
        transform.rotation.coeffs() = value;
    } else {
        (channel == Channel::Translation ? transform.translation : transform.scale) = value.head<3>();
    }
}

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
    /// In a compressed clip, what its values are rounded to as they are written; see anim/quantise.hpp.
    std::optional<int> precision;

    int width() const { return channel == Channel::Rotation ? 4 : 3; }

    /// An element is a key's value, or a spline's tangent.
    ChannelValue element(std::size_t index) const;
    void set_element(std::size_t index, const ChannelValue& value);
};

/// One key, which holds the channel as `value` has it.
Track constant_track(BoneIndex bone, Channel channel, const Transform& value);

/// The keys of one morph's weight, laid out as a `Track`'s are with one number for each element. In a file,
/// all the targets of a node are keyed together, at the same times.
struct MorphTrack {
    int morph = 0;  ///< Among those of its rig.
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;
    std::vector<float> values;

    double at(double seconds) const;
};

/// A clip as a file holds it.
struct Animation {
    std::string name;
    std::vector<Track> tracks;
    Value extras;
    std::vector<MorphTrack> morphs;
    std::vector<std::string> unread;  ///< What else the file's clip animates, such as a material's colour.
    bool is_compressed = false;       ///< It is to be written with EXT_meshopt_compression.

    double start_seconds() const;
    double end_seconds() const;
};

/// Sets the track's channel of `transform` to its value at `seconds`, as a glTF player would.
void sample(const Track& track, double seconds, Transform& transform);

/// The pose at `seconds`, as a player shows it.
Pose sample(const Skeleton& skeleton, const std::vector<Track>& tracks, double seconds);

/// How far each of `morphs` is from rest at `seconds`.
MorphOffsets sample(const Morphs& morphs, const std::vector<MorphTrack>& tracks, double seconds);

/// The morphs that leave their weights at rest. A file keys all of a mesh's targets, or none.
std::vector<int> moving_morphs(const Morphs& morphs, const std::vector<MorphTrack>& tracks);

}  // namespace animspec
