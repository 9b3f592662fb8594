// Turns phases into the keys of each bone, morph and hand's shape.
#include <cmath>
#include <limits>
#include <set>

#include "motion/binder.hpp"

namespace animspec {
namespace {

using BoneKey = KeyCurve<9>::Key;

/// A phase that has a pose.
struct PoseKey {
    const PhaseSpec* phase;
    const BoundPose* pose;
    /// Where the phases before it end, if a gap lies between that and its start.
    std::optional<int> gap_from;
};

struct Timeline {
    std::vector<PoseKey> keys;
    std::optional<int> closing_gap_from;  ///< The same for the end of the clip.
};

Timeline lay_out(const Binder& binder, const std::map<std::string, BoundPose>& poses) {
    Timeline timeline;
    std::optional<int> end;
    bool ends_on_bare_key = false;
    // [n, n] is a bare key, with no time of its own to move in, so the motion takes the gap after it.
    const auto gap_before = [&](int frame) {
        return end && frame > *end + 1 && !ends_on_bare_key ? end : std::nullopt;
    };
    for (const PhaseSpec& phase : binder.spec.phases) {
        if (phase.pose)
            timeline.keys.push_back({&phase, &poses.at(phase.pose->value), gap_before(phase.first())});
        if (end && phase.last() < *end) continue;
        ends_on_bare_key = phase.first() == phase.last();
        end = phase.last();
    }
    timeline.closing_gap_from = gap_before(binder.program.last_frame);
    return timeline;
}

/// Builds the keys of one bone or morph in order of frame.
template <class Target>
class CurveBuilder {
public:
    using Entries = std::map<Target, PoseEntry> BoundPose::*;

    CurveBuilder(const Program& program, const Timeline& timeline, Entries entries, const Target& target)
        : program_(program), timeline_(timeline), entries_(entries), target_(target) {}

    /// Its `bone` is left unset.
    BoneCurve build(PoseAt pose_at) && {
        const bool at_start = pose_at == PoseAt::Start;
        if (at_start) {
            key_at_phase_starts();
        } else {
            key_at_phase_ends();
        }
        if (program_.loop) close_loop(at_start ? timeline_.closing_gap_from : std::nullopt);
        return {kNoBone, KeyCurve<9>(std::move(keys_), program_.loop), std::move(origins_)};
    }

private:
    void key_at_phase_starts() {
        for (const PoseKey& key : timeline_.keys) {
            const std::optional<PoseEntry> entry = entry_in(key);
            if (!entry || (program_.loop && key.phase->first() > program_.last_frame && !keys_.empty()))
                continue;
            if (keys_.empty() && key.phase->first() > 0) add(0, *entry);
            if (key.gap_from && !keys_.empty() && *key.gap_from > keys_.back().frame)
                add(*key.gap_from, *entry);
            add(key.phase->first(), *entry, key.phase->curve);
        }
    }

    void key_at_phase_ends() {
        add(std::min(0, timeline_.keys.front().phase->first()),
            {.origin = timeline_.keys.front().phase->origin});
        for (const PoseKey& key : timeline_.keys) {
            const std::optional<PoseEntry> entry = entry_in(key);
            if (!entry || (program_.loop && key.phase->last() > program_.last_frame)) continue;
            const bool waits =
                (key.gap_from || &key == timeline_.keys.data()) && key.phase->first() < key.phase->last();
            if (waits && key.phase->first() > keys_.back().frame)
                add(key.phase->first(), {.numbers = keys_.back().value, .origin = origins_.back()});
            keys_.back().curve = key.phase->curve;
            add(std::max(key.phase->last(), keys_.back().frame), *entry, key.phase->curve);
        }
        if (program_.loop && keys_.back().frame >= program_.last_frame - 1) start_from_last_key();
    }

    /// Leads back to frame 0. A pose that is keyed on the last frame itself is kept, as a full turn needs.
    void close_loop(std::optional<int> gap_from) {
        if (keys_.back().frame >= program_.last_frame) return;
        const KeyCurve<9> open(keys_);
        const PoseEntry first{.numbers = open.at({0}), .origin = origins_[open.key_before({0})]};
        if (gap_from && *gap_from > keys_.back().frame) add(*gap_from, first);
        add(program_.last_frame, first);
    }

    std::optional<PoseEntry> entry_in(const PoseKey& key) const {
        const auto found = (key.pose->*entries_).find(target_);
        if (found != (key.pose->*entries_).end()) return found->second;
        if (key.pose->keys_every_bone || &key == timeline_.keys.data())
            return PoseEntry{.origin = key.phase->origin};
        return std::nullopt;
    }

    void add(int frame, const PoseEntry& entry, const TimingCurve& curve = {}) {
        keys_.push_back({frame, entry.numbers, curve});
        origins_.push_back(entry.origin);
    }

    /// A loop that ends on a pose must start from it, less any whole turns.
    void start_from_last_key() {
        const KeyCurve<9>::Numbers neutral = keys_.front().value;
        KeyCurve<9>::Numbers start = keys_.back().value;
        for (std::size_t i = 0; i < 3; ++i) start[i] = wrap_angle(start[i]);
        const int departure = timeline_.keys.front().phase->first();
        for (BoneKey& key : keys_) {
            if (key.frame <= std::max(departure, 0) && key.value == neutral && &key != &keys_.back())
                key.value = start;
        }
        keys_.back().frame = program_.last_frame;
    }

    const Program& program_;
    const Timeline& timeline_;
    Entries entries_;
    Target target_;
    std::vector<BoneKey> keys_;
    std::vector<Origin> origins_;
};

std::set<BoundBone> name_channels(const Timeline& timeline, ChannelSet& named) {
    std::set<BoundBone> targets;
    for (const PoseKey& key : timeline.keys) {
        for (const auto& [target, entry] : key.pose->entries) {
            targets.insert(target);
            named.add(target.bone, Channel::Rotation);
            if (entry.has_location) named.add(target.bone, Channel::Translation);
            if (entry.has_scale) named.add(target.bone, Channel::Scale);
        }
    }
    return targets;
}

/// Adds a curve for each target that a pose has an entry for, of the `N` numbers from `first` on.
template <class Target, std::size_t N>
void add_curves(const Binder& binder, const Timeline& timeline,
                std::map<Target, PoseEntry> BoundPose::*entries, std::size_t first,
                std::map<Target, KeyCurve<N>>& curves) {
    for (const PoseKey& pose_key : timeline.keys) {
        for (const auto& [target, entry] : pose_key.pose->*entries) {
            if (curves.contains(target)) continue;
            const BoneCurve whole = CurveBuilder<Target>(binder.program, timeline, entries, target)
                                        .build(binder.spec.conventions.pose_at);
            std::vector<typename KeyCurve<N>::Key> keys;
            for (const BoneKey& key : whole.keys.keys()) {
                keys.push_back({key.frame, {}, key.curve});
                std::copy_n(key.value.begin() + first, N, keys.back().value.begin());
            }
            curves[target] = KeyCurve<N>(std::move(keys), binder.program.loop);
        }
    }
}

}  // namespace

void bind_poses(Binder& binder) {
    Program& program = binder.program;
    const Timeline timeline = lay_out(binder, binder.poses);
    for (const BoundBone& target : name_channels(timeline, program.named)) {
        program.curves.push_back(CurveBuilder<BoundBone>(program, timeline, &BoundPose::entries, target)
                                     .build(binder.spec.conventions.pose_at));
        program.curves.back().bone = target.bone;
    }
    add_curves(binder, timeline, &BoundPose::morphs, PoseEntry::kMorphOffset, binder.morph_curves);
    add_curves(binder, timeline, &BoundPose::shapes, 0, binder.shape_curves);
}

}  // namespace animspec
