#include "body/overlaps.hpp"

#include <algorithm>
#include <utility>

namespace animspec {
namespace {

/// How far each part has gone beside the body's centre. Two parts cannot meet before they have gone as far
/// as the gap between them, so most pairs are not looked at in most frames.
class Odometer {
public:
    Odometer(const Body& body, const Volumes& volumes, const std::vector<const PartPair*>& pairs)
        : body_(body), volumes_(volumes), last_(volumes.parts.size()), gone_(volumes.parts.size()) {
        for (const PartPair* pair : pairs) watched_.insert(watched_.end(), {pair->mover, pair->solid});
        std::ranges::sort(watched_);
        watched_.erase(std::unique(watched_.begin(), watched_.end()), watched_.end());
    }

    void advance(const PoseView& pose) {
        const Placement inward = placement_of(pose, body_.centre()).inverse();
        for (const int index : watched_) {
            const Volume& part = volumes_.parts[index];
            const Placement placed = inward * placement_of(pose, part.bone);
            const Placement now{placed.turn, placed * part.hull.centre()};
            const double cosine = now.turn.dot(last_[index].turn);
            gone_[index] += (now.shift - last_[index].shift).norm() +
                            2 * part.reach * std::sqrt(std::max(1 - cosine * cosine, 0.0));
            last_[index] = now;
        }
    }

    double of(const PartPair& pair) const { return gone_[pair.mover] + gone_[pair.solid]; }

    /// No more than the gap between two parts.
    double apart(const PartPair& pair) const {
        return (last_[pair.mover].shift - last_[pair.solid].shift).norm() - volumes_.parts[pair.mover].reach -
               volumes_.parts[pair.solid].reach;
    }

private:
    const Body& body_;
    const Volumes& volumes_;
    std::vector<int> watched_;
    std::vector<Placement> last_;  ///< Each part's turn, and its centre.
    std::vector<double> gone_;
};

}  // namespace

bool is_hidden(const Volume& part, const PoseView& pose) {
    return pose.world(part.bone).linear.squaredNorm() <
           0.1 * pose.skeleton().rest_world()[part.bone].linear.squaredNorm();
}

double depth_in_pose(const Volumes& volumes, const PartPair& pair, const PoseView& pose) {
    const Volume& mover = volumes.parts[pair.mover];
    const Volume& solid = volumes.parts[pair.solid];
    if (is_hidden(mover, pose) || is_hidden(solid, pose)) return 0;
    const Placement inward = placement_of(pose, solid.bone).inverse();
    Placement relative = inward * placement_of(pose, mover.bone);
    const double bound =
        solid.hull.depth_in_box(relative * mover.hull.centre()) + mover.reach - pair.rest_depth;
    if (bound < -0.2 * mover.reach) return bound;
    BoneIndex placed = mover.bone;
    double deepest = std::numeric_limits<double>::lowest();
    for (const Probe& probe : pair.probes) {
        if (std::exchange(placed, probe.bone) != probe.bone)
            relative = inward * placement_of(pose, probe.bone);
        const Vec3 at = relative * probe.at;
        if (solid.hull.depth_in_box(at) + probe.radius > deepest)
            deepest = std::max(deepest, solid.hull.depth(at) + probe.radius);
    }
    return deepest - pair.rest_depth;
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
    Odometer odometer(body, volumes, pairs);
    PoseView pose(body.skeleton(), clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        odometer.advance(pose);
        for (std::size_t k = 0; k < pairs.size(); ++k) {
            if (odometer.of(*pairs[k]) < due[k]) continue;
            const double gap = odometer.apart(*pairs[k]);
            const double depth = gap > 0 ? -gap : depth_in_pose(volumes, *pairs[k], pose);
            due[k] = odometer.of(*pairs[k]) - depth;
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
