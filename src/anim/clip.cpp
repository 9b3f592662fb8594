#include "animspec/anim/clip.hpp"

#include <algorithm>

namespace animspec {
namespace {

template <class Snaps>
auto first_snap_from(Snaps& snaps, int frame) {
    return std::partition_point(snaps.begin(), snaps.end(),
                                [frame](const Snap& snap) { return snap.frame < frame; });
}

/// Solvers leave rounding noise on bones that they do not really move. This is far below a float's step.
constexpr double kNoiseSquared = 1e-18;

void add_moving_channels(const Pose& rest, const Pose& pose, ChannelSet& channels) {
    for (BoneIndex bone = 0; bone < static_cast<int>(pose.size()); ++bone) {
        const Transform& now = pose[bone];
        const Transform& still = rest[bone];
        if ((now.translation - still.translation).squaredNorm() > kNoiseSquared)
            channels.add(bone, Channel::Translation);
        if ((now.scale - still.scale).squaredNorm() > kNoiseSquared) channels.add(bone, Channel::Scale);
        if ((now.rotation.coeffs() - still.rotation.coeffs()).squaredNorm() > kNoiseSquared &&
            (now.rotation.coeffs() + still.rotation.coeffs()).squaredNorm() > kNoiseSquared) {
            channels.add(bone, Channel::Rotation);
        }
    }
}

}  // namespace

void ChannelSet::add(const ChannelSet& others) {
    for (std::size_t bone = 0; bone < others.masks_.size(); ++bone) masks_[bone] |= others.masks_[bone];
}

bool ChannelSet::empty() const {
    return std::all_of(masks_.begin(), masks_.end(), [](unsigned mask) { return mask == 0; });
}

bool Clip::snaps_at(int frame) const {
    const auto snap = first_snap_from(snaps, frame);
    return snap != snaps.end() && snap->frame == frame;
}

std::vector<Moment> Clip::moments() const {
    std::vector<Moment> all;
    all.reserve(poses.size() + snaps.size());
    for (int frame = 0; frame <= last_frame(); ++frame) {
        if (snaps_at(frame)) all.push_back({frame, true});
        all.push_back({frame, false});
    }
    return all;
}

const Pose& Clip::at(Moment moment) const {
    return moment.before_snap ? first_snap_from(snaps, moment.frame)->before : poses[moment.frame];
}

Pose& Clip::at(Moment moment) {
    return moment.before_snap ? first_snap_from(snaps, moment.frame)->before : poses[moment.frame];
}

ChannelSet moving_channels(const Skeleton& skeleton, const Clip& clip) {
    ChannelSet channels(skeleton.size());
    for (const Moment moment : clip.moments())
        add_moving_channels(skeleton.rest_pose(), clip.at(moment), channels);
    return channels;
}

}  // namespace animspec
