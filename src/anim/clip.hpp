#pragma once

#include <array>
#include <string>
#include <vector>

#include "anim/skeleton.hpp"

namespace animspec {

enum class Channel { Translation, Rotation, Scale };
inline constexpr std::array kChannels{Channel::Translation, Channel::Rotation, Channel::Scale};

/// A set of (bone, channel) pairs.
class ChannelSet {
public:
    ChannelSet() = default;
    explicit ChannelSet(int bone_count) : masks_(bone_count, 0) {}

    void add(BoneIndex bone, Channel channel) { masks_[bone] |= mask_of(channel); }
    void add(const ChannelSet& others);
    bool has(BoneIndex bone, Channel channel) const { return (masks_[bone] & mask_of(channel)) != 0; }
    bool has_any(BoneIndex bone) const { return masks_[bone] != 0; }
    bool empty() const;

private:
    static unsigned mask_of(Channel channel) { return 1U << static_cast<unsigned>(channel); }

    std::vector<unsigned> masks_;
};

/// A jump at `frame`: the motion arrives at `before` and leaves from the frame's own pose.
struct Snap {
    int frame = 0;
    Pose before;
};

/// A time at which a clip has a pose: a frame, or the instant before a frame that snaps.
struct Moment {
    int frame = 0;
    bool before_snap = false;
};

struct Event {
    int frame = 0;
    std::string name;

    auto operator<=>(const Event&) const = default;
};

/// Baked motion: a whole pose at each frame from 0 to `last_frame()`.
struct Clip {
    double fps = 30;
    bool loop = false;
    std::vector<Pose> poses;
    std::vector<Snap> snaps;  ///< In rising order, and after frame 0.

    int last_frame() const { return static_cast<int>(poses.size()) - 1; }
    bool snaps_at(int frame) const;

    /// Every moment, in order of time.
    std::vector<Moment> moments() const;
    const Pose& at(Moment moment) const;
    Pose& at(Moment moment);
};

/// The channels that leave their rest value at some moment.
ChannelSet moving_channels(const Skeleton& skeleton, const Clip& clip);

}  // namespace animspec
