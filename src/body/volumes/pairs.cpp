// Which parts could collide. Neighbours press into each other as a joint bends, and `joint-limit` judges
// that.
#include <algorithm>

#include "body/overlaps.hpp"

namespace animspec {
namespace {

bool could_collide(const Skeleton& skeleton, const Volume& mover, const Volume& solid) {
    if (solid.region == Region::Held || solid.region == Region::Other) return false;
    if (is_of_an_arm(mover.region))
        return is_of_an_arm(solid.region) ? mover.limb != solid.limb : solid.region != Region::Foot;
    if (!is_of_a_leg(mover.region)) return false;
    if (is_of_a_leg(solid.region)) return mover.limb != solid.limb;
    // A thigh lies against the belly in any deep crouch, and a heel may kick a cape.
    const bool is_worn = solid.region == Region::Trunk && !skeleton[solid.bone].is_joint;
    return mover.region == Region::Shin && !is_of_an_arm(solid.region) && !is_worn;
}

/// The top of an arm or a leg is always partly in the body.
std::vector<Probe> probes_that_count(const Body& body, const Volume& mover, const Volume& solid) {
    std::vector<Probe> probes = mover.probes;
    if (mover.region != Region::UpperArm && mover.region != Region::Thigh) return probes;
    const Limb& limb = mover.region == Region::Thigh ? body.legs[mover.limb] : body.arms[mover.limb];
    const Vec3& root = body.skeleton().rest_position(limb.upper);
    const Vec3 line = body.tip(limb.upper).value_or(2 * mover.hull.centre() - root) - root;
    const double nearest = solid.region == Region::Head ? 0.4 : 0.65;
    std::erase_if(probes, [&](const Probe& probe) {
        return (probe.at - root).dot(line) < nearest * line.squaredNorm();
    });
    return probes;
}

}  // namespace

double visible_depth(const Body& body, const Volumes& volumes, const PartPair& pair) {
    const Volume& mover = volumes.parts[pair.mover];
    const Volume& solid = volumes.parts[pair.solid];
    const double least = 0.02 * body.scale();
    const double own = mover.hull.half_size()[2];
    const double other = solid.hull.half_size()[2];
    // Professional clips sink a limb two thirds of the way into the body, and hardly at all into the head.
    if (mover.region == Region::Held) return std::max(1.5 * least, 0.25 * other);
    if (solid.region != Region::Head) return std::max({least, 1.35 * own, 0.45 * other});
    return std::max({least, (mover.region == Region::UpperArm ? 1 : 0.6) * own, 0.15 * other});
}

void pair_parts(const Body& body, Volumes& volumes) {
    constexpr std::size_t kMostParts = 200;
    volumes.pairs.clear();
    // A folded wing, and a creature's haunch, lie in the body by design.
    if (body.usual_neutral() != NeutralKind::Standing || body.legs.size() > 2) return;
    const int count = static_cast<int>(std::min(volumes.parts.size(), kMostParts));
    for (int mover = 0; mover < count; ++mover) {
        for (int solid = 0; solid < count; ++solid) {
            const Volume& other = volumes.parts[solid];
            if (!could_collide(body.skeleton(), volumes.parts[mover], other)) continue;
            const std::vector<Probe> probes = probes_that_count(body, volumes.parts[mover], other);
            if (probes.empty()) continue;
            PartPair& pair = volumes.pairs.emplace_back(PartPair{mover, solid});
            for (const Probe& probe : probes) pair.probes.add(probe.at, probe.radius);
            // Nobody modelled a prop where it lies at rest, so no overlap there is meant.
            if (!volumes.parts[mover].prop.empty()) continue;
            pair.rest_depth = std::max(pair.probes.sink_into(other.hull, Quat::Identity(), Vec3::Zero(), 0,
                                                             [](const Vec3&, double) {}),
                                       0.0);
        }
    }
}

}  // namespace animspec
