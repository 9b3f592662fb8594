// Which parts could collide. Neighbours press into each other as a joint bends, and `joint-limit` judges
// that.
#include <algorithm>

#include "body/body.hpp"

namespace animspec {
namespace {

bool could_collide(const Volume& mover, const Volume& solid) {
    if (solid.region == Region::Held || solid.region == Region::Other) return false;
    if (is_of_an_arm(mover.region))
        return is_of_an_arm(solid.region) ? mover.limb != solid.limb : solid.region != Region::Foot;
    if (!is_of_a_leg(mover.region)) return false;
    if (is_of_a_leg(solid.region)) return mover.limb != solid.limb;
    // A thigh lies against the belly in any deep crouch.
    return mover.region == Region::Shin && !is_of_an_arm(solid.region);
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

void pair_parts(const Body& body, Volumes& volumes) {
    constexpr std::size_t kMostParts = 200;
    volumes.pairs.clear();
    // A folded wing, and a creature's haunch, lie in the body by design.
    if (body.usual_neutral() != NeutralKind::Standing || body.legs.size() > 2) return;
    const int count = static_cast<int>(std::min(volumes.parts.size(), kMostParts));
    for (int mover = 0; mover < count; ++mover) {
        for (int solid = 0; solid < count; ++solid) {
            const Volume& other = volumes.parts[solid];
            if (!could_collide(volumes.parts[mover], other)) continue;
            PartPair pair{mover, solid, probes_that_count(body, volumes.parts[mover], other)};
            for (const Probe& probe : pair.probes) {
                if (other.hull.depth_in_box(probe.at) + probe.radius > pair.rest_depth)
                    pair.rest_depth = std::max(pair.rest_depth, other.hull.depth(probe.at) + probe.radius);
            }
            if (!pair.probes.empty()) volumes.pairs.push_back(std::move(pair));
        }
    }
}

}  // namespace animspec
