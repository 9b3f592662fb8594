#include "export/reduce/descent.hpp"

#include "anim/error.hpp"

namespace animspec::reduction {
namespace {

/// The quaternion from the exact rotation to the one shown.
Quat turn_between(const Deviation& rotation) {
    return Quat(rotation.exact).conjugate() * Quat(rotation.shown);
}

/// What a wrong rotation or scale adds to the identity, in the bone's own space.
Linear own_stray(const Deviation& deviation) {
    if (deviation.channel == Channel::Rotation) return turn_less_identity(turn_between(deviation));
    const auto shown = deviation.shown.array();
    const auto exact = deviation.exact.array();
    return scaled(kIdentity, vector_of(ChannelValue((shown == exact).select(0, shown / exact - 1))));
}

}  // namespace

Descent::Descent(const Motion& motion, const std::vector<Mover>& movers, const Hulls& hulls)
    : motion_(motion), movers_(movers), hulls_(hulls), placed_(movers.size()), spaces_(motion.instants) {}

void Descent::enter(int index) {
    if (mover_ != kNoMover && !movers_[mover_].children.empty()) placed_[mover_] = std::move(placements_);
    mover_ = index;
    const Mover& mover = movers_[index];
    if (mover.parent == kNoMover) {
        placements_.assign(motion_.instants, {});
    } else if (movers_[mover.parent].children.back() == index) {
        placements_ = std::move(placed_[mover.parent]);
    } else {
        placements_ = placed_[mover.parent];
    }
    for (int instant = 0; instant < motion_.instants; ++instant) {
        const Transform local = motion_.local_at(mover.bone, instant);
        auto& [linear, drift, reserved] = placements_[instant];
        const Affine parent = mover.mounted_on(linear);
        const Linear own = turned(parent.linear, local.rotation);
        spaces_[instant] = {parent.linear, own, inverse_or_huge(own)};
        linear = scaled(own, vector_of(local.scale));
        drift.shift += drift.stray * (parent.position + parent.linear * vector_of(local.translation));
    }
}

bool Descent::allows(const Deviation& deviation, double limit) const {
    limit -= reserved_with(deviation);
    if (deviation.channel == Channel::Rotation && is_plainly_too_far(deviation, limit)) return false;
    return drift_with(deviation).is_within(hulls_[mover_][deviation.instant], limit);
}

void Descent::settle(const Deviation& deviation) {
    Placement& placement = placements_[deviation.instant];
    placement.reserved = static_cast<float>(reserved_with(deviation));
    if (deviation.shown != deviation.exact) placement.drift = drift_with(deviation);
}

double Descent::reserved_with(const Deviation& deviation) const {
    return placements_[deviation.instant].reserved +
           deviation.doubt * (hulls_[mover_][deviation.instant].reach + kSkinDistanceM);
}

/// Most tries fail, and under an even scale this estimate finds that out at a third of the cost. It only
/// refuses, so the bound does not rest on it.
bool Descent::is_plainly_too_far(const Deviation& rotation, double limit) const {
    constexpr double kSlack = 0.02;
    const auto& [stray, shift] = placements_[rotation.instant].drift;
    const Hull& hull = hulls_[mover_][rotation.instant];
    const Linear& space = spaces_[rotation.instant].turned;
    const float area = dot(space.x, space.x);
    const float volume = dot(cross(space.x, space.y), space.z);
    if (std::abs(volume * volume / (area * area * area) - 1) > kSlack) return false;
    const Vector own_turn = space * vector_of(turn_between(rotation)) * (2 * area / volume);
    const Vector turn = own_turn + Vector{stray.y[2], stray.z[0], stray.x[1], 0};
    const float at_tip = length(shift + stray * hull.tip + cross(own_turn, hull.tip));
    return at_tip + length(turn) * kSkinDistanceM > (1 + kSlack) * limit;
}

Drift Descent::drift_with(const Deviation& deviation) const {
    const auto& [stray, shift] = placements_[deviation.instant].drift;
    const Spaces& spaces = spaces_[deviation.instant];
    if (deviation.channel == Channel::Translation) {
        const Vector moved = spaces.parent * vector_of(deviation.shown - deviation.exact);
        return {stray, shift + moved + stray * moved};
    }
    const Linear added = spaces.turned * own_stray(deviation) * spaces.unturned;
    return {stray + added + stray * added, shift};
}

}  // namespace animspec::reduction
