#include "anim/clip.hpp"

#include <algorithm>
#include <utility>

namespace animspec {
namespace {

/// Solvers leave rounding noise on bones that they do not really move. This is far below a float's step.
constexpr double kNoiseSquared = 1e-18;

bool is_at_rest(const Transform& rest, const Transform& now, Channel channel) {
    const auto near = [](const auto& a, const auto& b) { return !((a - b).squaredNorm() > kNoiseSquared); };
    if (channel == Channel::Translation) return near(now.translation, rest.translation);
    if (channel == Channel::Scale) return near(now.scale, rest.scale);
    return near(now.rotation.coeffs(), rest.rotation.coeffs()) ||
           near(now.rotation.coeffs(), -rest.rotation.coeffs());
}

}  // namespace

void ChannelSet::add(const ChannelSet& others) {
    for (std::size_t bone = 0; bone < others.masks_.size(); ++bone) masks_[bone] |= others.masks_[bone];
}

bool ChannelSet::empty() const {
    return std::all_of(masks_.begin(), masks_.end(), [](unsigned mask) { return mask == 0; });
}

Clip::Clip(Pose still, int last_frame, double frames_a_second, bool loops)
    : fps(frames_a_second),
      loop(loops),
      still_(std::move(still)),
      columns_(still_.size()),
      frame_count_(last_frame + 1),
      slot_count_(frame_count_) {}

std::vector<int> Clip::snaps() const {
    std::vector<int> frames;
    frames.reserve(snap_slots_.size());
    for (const auto& snap : snap_slots_) frames.push_back(snap.first);
    return frames;
}

void Clip::add_snap(int frame) {
    if (frame <= 0 || frame > last_frame() || !snap_slots_.emplace(frame, slot_count_).second) return;
    ++slot_count_;
    const auto repeat = [frame](auto& column) {
        if (!column.empty()) column.push_back(column[frame]);
    };
    for (Columns& own : columns_) {
        repeat(own.rotation);
        repeat(own.translation);
        repeat(own.scale);
    }
    for (auto& [morph, column] : morph_columns_) repeat(column);
}

void Clip::add_snaps(const std::vector<int>& frames) {
    for (const int frame : frames) add_snap(frame);
}

void Clip::drop_snaps_after(int frame) {
    snap_slots_.erase(snap_slots_.upper_bound(frame), snap_slots_.end());
}

std::vector<Moment> Clip::moments() const {
    std::vector<Moment> all;
    all.reserve(slot_count_);
    auto snap = snap_slots_.begin();
    for (int frame = 0; frame <= last_frame(); ++frame) {
        if (snap != snap_slots_.end() && snap->first == frame) all.push_back({(snap++)->first, true});
        all.push_back({frame, false});
    }
    return all;
}

std::vector<Moment> Clip::frames() const {
    std::vector<Moment> all(frame_count_);
    for (int frame = 0; frame < frame_count_; ++frame) all[frame].frame = frame;
    return all;
}

template <class Value>
void Clip::store(std::vector<Value>& column, const Value& still, std::size_t slot, const Value& value) {
    if (column.empty()) {
        if (value == still) return;
        column.assign(slot_count_, still);
    }
    column[slot] = value;
}

void Clip::set_local(BoneIndex bone, Moment moment, const Transform& transform) {
    const std::size_t slot = slot_of(moment);
    store(columns_[bone].rotation, still_[bone].rotation, slot, transform.rotation);
    store(columns_[bone].translation, still_[bone].translation, slot, transform.translation);
    store(columns_[bone].scale, still_[bone].scale, slot, transform.scale);
}

void Clip::set_rotation(BoneIndex bone, Moment moment, const Quat& rotation) {
    store(columns_[bone].rotation, still_[bone].rotation, slot_of(moment), rotation);
}

void Clip::hold_rotation(BoneIndex bone, const Quat& rotation) {
    still_[bone].rotation = rotation;
    columns_[bone].rotation.clear();
}

Pose Clip::pose(Moment moment) const {
    Pose whole(still_.size());
    for (BoneIndex bone = 0; bone < bone_count(); ++bone) whole[bone] = local(bone, moment);
    return whole;
}

void Clip::set_pose(Moment moment, const Pose& pose) {
    for (BoneIndex bone = 0; bone < bone_count(); ++bone) set_local(bone, moment, pose[bone]);
}

bool Clip::may_vary(BoneIndex bone, Channel channel) const {
    const Columns& own = columns_[bone];
    if (channel == Channel::Rotation) return !own.rotation.empty();
    return !(channel == Channel::Scale ? own.scale : own.translation).empty();
}

std::vector<int> Clip::morphs() const {
    std::vector<int> keyed;
    keyed.reserve(morph_columns_.size());
    for (const auto& entry : morph_columns_) keyed.push_back(entry.first);
    return keyed;
}

float Clip::morph_offset(int morph, Moment moment) const {
    const auto found = morph_columns_.find(morph);
    return found == morph_columns_.end() ? 0 : found->second[slot_of(moment)];
}

void Clip::set_morph_offset(int morph, Moment moment, double offset) {
    morph_columns_.try_emplace(morph, slot_count_).first->second[slot_of(moment)] =
        static_cast<float>(offset);
}

ChannelSet moving_channels(const Skeleton& skeleton, const Clip& clip) {
    ChannelSet channels(skeleton.size());
    const std::vector<Moment> moments = clip.moments();
    for (BoneIndex bone = 0; bone < clip.bone_count(); ++bone) {
        for (const Channel channel : kChannels) {
            const auto rests = [&](Moment moment) {
                return is_at_rest(skeleton[bone].rest, clip.local(bone, moment), channel);
            };
            if (!(clip.may_vary(bone, channel) ? std::all_of(moments.begin(), moments.end(), rests)
                                               : rests({})))
                channels.add(bone, channel);
        }
    }
    return channels;
}

bool ever_turns(const Clip& clip, BoneIndex bone, const Quat& from) {
    const int frames = clip.may_vary(bone, Channel::Rotation) ? clip.frame_count() : 1;
    for (int frame = 0; frame < frames; ++frame) {
        if (angle_between(clip.local(bone, {frame}).rotation, from) > 1e-6) return true;
    }
    return false;
}

}  // namespace animspec
