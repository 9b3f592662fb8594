// One channel of a clip as the keys that could be stored, before any is dropped.
#pragma once

#include <vector>

#include "anim/track.hpp"

namespace animspec::reduction {

/// A possible key, rounded as the file will hold it.
struct Sample {
    Eigen::Vector4f value;
    float seconds = 0;
    int frame = 0;
    bool is_hold = false;  ///< The value just before `frame` snaps. It and the next sample are always keys.
};

struct Curve {
    BoneIndex bone = kNoBone;
    Channel channel = Channel::Rotation;
    std::vector<Sample> samples;  ///< Neighbouring rotations are in one hemisphere.
};

/// The key time of each frame, none of them after `end_seconds`.
std::vector<float> frame_times(const Clip& clip, double end_seconds);

/// The time of the key that holds a value until a snap.
float hold_time(float previous, float snap);

/// Whether a key at `seconds` only holds a value until a snap at `next`.
bool is_hold_time(double seconds, double next);

/// Consecutive frames of a clip, both ends included.
struct Window {
    int first = 0;
    int last = 0;
};

/// A sample for each frame, and a hold wherever this channel jumps. Their frames count from the window's
/// first.
Curve read_curve(const Clip& clip, const std::vector<float>& times, BoneIndex bone, Channel channel,
                 Window window);

void append_value(Track& track, const ChannelValue& value);

/// The track whose keys are these samples, given by index in rising order.
Track make_track(const Curve& curve, const std::vector<int>& keys);

/// One key holds a constant, but some track must give the clip its length.
bool lacks_length(const std::vector<Track>& tracks, float end_seconds);

/// Repeats a track's only key at `end_seconds`.
void hold_until(Track& track, float end_seconds);

}  // namespace animspec::reduction
