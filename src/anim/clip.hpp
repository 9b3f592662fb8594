#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "anim/morph.hpp"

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

/// Baked motion: a pose and a face at each frame from 0 to `last_frame()`. Only what moves takes memory.
/// At a snap, the motion arrives at one pose and leaves from another.
class Clip {
public:
    Clip() = default;
    Clip(Pose still, int last_frame, double frames_a_second = 30, bool loops = false);

    double fps = 30;
    bool loop = false;

    int last_frame() const { return frame_count_ - 1; }
    int frame_count() const { return frame_count_; }
    int bone_count() const { return static_cast<int>(still_.size()); }

    /// The frames that snap, in rising order.
    std::vector<int> snaps() const;
    bool snaps_at(int frame) const { return snap_slots_.contains(frame); }
    /// Both sides start as the frame's own pose. Frame 0 and frames outside the clip cannot snap.
    void add_snap(int frame);
    void add_snaps(const std::vector<int>& frames);
    void drop_snaps_after(int frame);

    /// Every moment, in order of time.
    std::vector<Moment> moments() const;
    /// Those that are frames.
    std::vector<Moment> frames() const;
    /// The moment that the motion from the frame before leads to.
    Moment arrival(int frame) const { return {frame, snaps_at(frame)}; }

    /// The instant before a frame that does not snap is that frame.
    Transform local(BoneIndex bone, Moment moment) const {
        const std::size_t slot = slot_of(moment);
        const Columns& own = columns_[bone];
        return {own.rotation.empty() ? still_[bone].rotation : own.rotation[slot],
                own.translation.empty() ? still_[bone].translation : own.translation[slot],
                own.scale.empty() ? still_[bone].scale : own.scale[slot]};
    }
    void set_local(BoneIndex bone, Moment moment, const Transform& transform);
    void set_rotation(BoneIndex bone, Moment moment, const Quat& rotation);
    /// At every moment, which takes no memory.
    void hold_rotation(BoneIndex bone, const Quat& rotation);
    Pose pose(Moment moment) const;
    void set_pose(Moment moment, const Pose& pose);

    /// If not, it is the same at every moment.
    bool may_vary(BoneIndex bone, Channel channel) const;

    /// The morphs that it keys, in rising order. Any other is at rest throughout.
    std::vector<int> morphs() const;
    /// From a morph's weight at rest.
    float morph_offset(int morph, Moment moment) const;
    /// Keys that morph, even at an offset of 0.
    void set_morph_offset(int morph, Moment moment, double offset);
    void drop_morph(int morph) { morph_columns_.erase(morph); }

private:
    /// A value for each frame and then for each snap. Empty for a channel that keeps its value in `still_`.
    struct Columns {
        std::vector<Quat> rotation;
        std::vector<Vec3> translation;
        std::vector<Vec3> scale;
    };

    std::size_t slot_of(Moment moment) const {
        if (!moment.before_snap) return moment.frame;
        const auto found = snap_slots_.find(moment.frame);
        return found == snap_slots_.end() ? moment.frame : found->second;
    }
    template <class Value>
    void store(std::vector<Value>& column, const Value& still, std::size_t slot, const Value& value);

    Pose still_;
    std::vector<Columns> columns_;
    std::map<int, std::vector<float>> morph_columns_;
    int frame_count_ = 0;
    int slot_count_ = 0;
    std::map<int, int> snap_slots_;  ///< By frame.
};

/// The channels that need a track: at some moment they differ from what their nodes hold.
ChannelSet moving_channels(const Skeleton& skeleton, const Clip& clip);

/// Whether a bone ever leaves the local rotation `from`.
bool ever_turns(const Clip& clip, BoneIndex bone, const Quat& from);

}  // namespace animspec
