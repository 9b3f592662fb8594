#include "anim/clip.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace animspec {
namespace {

template <class Snaps>
auto first_snap_from(Snaps& snaps, int frame) {
    return std::partition_point(snaps.begin(), snaps.end(),
                                [frame](const Snap& snap) { return snap.frame < frame; });
}

/// Solvers leave rounding noise on bones that they do not really move. This is far below a float's step.
constexpr double kNoiseSquared = 1e-18;

void add_moving_channels(const Transform& rest, const Transform& now, BoneIndex bone, ChannelSet& channels) {
    const auto moves = [&](Channel channel, const auto& a, const auto& b) {
        return !channels.has(bone, channel) && (a - b).squaredNorm() > kNoiseSquared;
    };
    if (moves(Channel::Translation, now.translation, rest.translation))
        channels.add(bone, Channel::Translation);
    if (moves(Channel::Scale, now.scale, rest.scale)) channels.add(bone, Channel::Scale);
    if (moves(Channel::Rotation, now.rotation.coeffs(), rest.rotation.coeffs()) &&
        moves(Channel::Rotation, now.rotation.coeffs(), -rest.rotation.coeffs()))
        channels.add(bone, Channel::Rotation);
}

/// Finds the bones that differ from a first pose at all. Most never do, and are compared many at a time.
class TouchedBones {
public:
    explicit TouchedBones(const Pose& first)
        : first_(first), still_{{0, static_cast<BoneIndex>(first.size())}} {}

    /// All that have differed so far.
    const std::vector<BoneIndex>& after(const Pose& pose) {
        const auto is_still = [&](const Run& run) { return has_same_bits(pose, run); };
        if (std::all_of(still_.begin(), still_.end(), is_still)) return touched_;
        for (const Run& run : std::exchange(still_, {})) {
            for (BoneIndex bone = run.first; bone < run.end; ++bone) {
                if (!is_still({bone, bone + 1})) {
                    touched_.push_back(bone);
                } else if (!still_.empty() && still_.back().end == bone) {
                    ++still_.back().end;
                } else {
                    still_.push_back({bone, bone + 1});
                }
            }
        }
        return touched_;
    }

private:
    struct Run {
        BoneIndex first;
        BoneIndex end;
    };

    bool has_same_bits(const Pose& pose, const Run& run) const {
        const void* now = pose.data() + run.first;
        return std::memcmp(now, first_.data() + run.first, (run.end - run.first) * sizeof(Transform)) == 0;
    }

    const Pose& first_;
    std::vector<Run> still_;
    std::vector<BoneIndex> touched_;
};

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
    if (clip.poses.empty()) return channels;
    const Pose& rest = skeleton.rest_pose();
    const Pose& first = clip.poses.front();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone)
        add_moving_channels(rest[bone], first[bone], bone, channels);
    TouchedBones touched(first);
    for (const Moment moment : clip.moments()) {
        const Pose& pose = clip.at(moment);
        for (const BoneIndex bone : touched.after(pose))
            add_moving_channels(rest[bone], pose[bone], bone, channels);
    }
    return channels;
}

}  // namespace animspec
