#include "body/overlaps.hpp"

#include <algorithm>

namespace animspec {
namespace {

bool has_fingers(const Volume& part) {
    return !part.probes.empty() && part.probes.back().bone != part.bone;
}

/// Follows the parts through a clip, beside the body's centre. Two parts cannot meet before they have gone as
/// far as the gap between them, so most pairs are not looked at in most frames.
class PartTracker {
public:
    PartTracker(const Body& body, const Volumes& volumes, const Clip& clip,
                const std::vector<const PartPair*>& pairs)
        : body_(body), volumes_(volumes), pose_(body.skeleton(), clip), tracks_(volumes.parts.size()) {
        for (const PartPair* pair : pairs) watched_.insert(watched_.end(), {pair->mover, pair->solid});
        std::ranges::sort(watched_);
        watched_.erase(std::unique(watched_.begin(), watched_.end()), watched_.end());
        for (const int index : watched_) {
            const BoneIndex part = volumes.parts[index].bone;
            for (BoneIndex bone = part + 1;
                 has_fingers(volumes.parts[index]) && bone < body.skeleton().subtree_end(part); ++bone)
                tracks_[index].fingers_move |= clip.may_vary(bone, Channel::Rotation) &&
                                               ever_turns(clip, bone, clip.local(bone, {0}).rotation);
        }
    }

    [[gnu::flatten]] void go_to(Moment moment) {
        pose_.go_to(moment);
        const Placement inward = placement_of(pose_, body_.centre()).inverse();
        for (const int index : watched_) {
            const Volume& part = volumes_.parts[index];
            PartTrack& track = tracks_[index];
            const Placement now = inward * placement_of(pose_, part.bone);
            const Vec3 centre = now * part.hull.centre();
            const double cosine = now.turn.dot(track.placed.turn);
            track.gone += (centre - track.centre).norm() +
                          2 * part.reach * std::sqrt(std::max(1 - cosine * cosine, 0.0));
            track.placed = now;
            track.centre = centre;
            if (track.fingers_move) track.curled.reset();
        }
    }

    double gone(const PartPair& pair) const { return tracks_[pair.mover].gone + tracks_[pair.solid].gone; }

    /// Beyond that at rest. If they are apart, it is negative and within the gap.
    [[gnu::flatten]] double depth(const PartPair& pair) {
        const Volume& mover = volumes_.parts[pair.mover];
        const Volume& solid = volumes_.parts[pair.solid];
        PartTrack& own = tracks_[pair.mover];
        const double gap = (own.centre - tracks_[pair.solid].centre).norm() - mover.reach - solid.reach;
        if (gap > 0.3 * mover.reach) return -gap;
        if (is_hidden(mover, pose_) || is_hidden(solid, pose_)) return 0;
        if (!own.curled) own.curled = curled_probes(mover, pose_);
        const Placement relative = tracks_[pair.solid].placed.inverse() * own.placed;
        const ProbeSet& probes = own.curled ? *own.curled : pair.probes;
        return probes.sink_into(solid.hull, relative.turn, relative.shift, pair.rest_depth,
                                [](const Vec3&, double) {}) -
               pair.rest_depth;
    }

private:
    struct PartTrack {
        Placement placed;
        Vec3 centre = Vec3::Zero();
        double gone = 0;
        std::optional<ProbeSet> curled;
        bool fingers_move = false;
    };

    const Body& body_;
    const Volumes& volumes_;
    PoseView pose_;
    std::vector<int> watched_;
    std::vector<PartTrack> tracks_;
};

}  // namespace

bool is_hidden(const Volume& part, const PoseView& pose) {
    return pose.world(part.bone).linear.squaredNorm() <
           0.1 * pose.skeleton().rest_world()[part.bone].linear.squaredNorm();
}

std::optional<ProbeSet> curled_probes(const Volume& part, const PoseView& pose) {
    if (!has_fingers(part)) return std::nullopt;
    const Placement inward = placement_of(pose, part.bone).inverse();
    ProbeSet probes;
    for (const Probe& probe : part.probes)
        probes.add(probe.bone == part.bone ? probe.at : inward * (placement_of(pose, probe.bone) * probe.at),
                   probe.radius);
    return probes;
}

std::vector<Overlap> find_overlaps(const Body& body, const Volumes& volumes, const Clip& clip,
                                   const std::vector<Moment>& moments,
                                   const std::function<bool(const PartPair&)>& is_wanted) {
    std::vector<const PartPair*> pairs;
    for (const PartPair& pair : volumes.pairs) {
        if (is_wanted(pair)) pairs.push_back(&pair);
    }
    if (pairs.empty() || body.centre() == kNoBone) return {};
    std::vector<Overlap> overlaps(pairs.size());
    std::vector<double> due(pairs.size(), -1);
    PartTracker tracker(body, volumes, clip, pairs);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        tracker.go_to(moments[i]);
        for (std::size_t k = 0; k < pairs.size(); ++k) {
            if (tracker.gone(*pairs[k]) < due[k]) continue;
            const double depth = tracker.depth(*pairs[k]);
            due[k] = tracker.gone(*pairs[k]) - depth;
            if (!(depth > 0)) continue;
            overlaps[k].pair = pairs[k];
            overlaps[k].depths.resize(moments.size());
            overlaps[k].depths[i] = depth;
        }
    }
    std::erase_if(overlaps, [](const Overlap& overlap) { return overlap.pair == nullptr; });
    return overlaps;
}

}  // namespace animspec
