#include "solve/reduce/descent.hpp"

namespace animspec::reduction {

Descent::Descent(const Motion& motion, const std::vector<Mover>& movers, const Hulls& hulls)
    : motion_(motion), movers_(movers), hulls_(hulls), placed_(movers.size()), locals_(motion.instants) {
    targets_.reserve(motion.instants);
}

void Descent::enter(int index) {
    if (mover_ != kNoMover) leave();
    mover_ = index;
    const Mover& mover = movers_[index];
    if (mover.parent == kNoMover) {
        placements_.assign(motion_.instants, {});
    } else if (movers_[mover.parent].children.back() == index) {
        placements_ = std::move(placed_[mover.parent]);
    } else {
        placements_ = placed_[mover.parent];
    }
    const bool is_mounted = !mover.mount.linear.isIdentity(0) || !mover.mount.position.isZero(0);
    targets_.clear();
    for (int instant = 0; instant < motion_.instants; ++instant) {
        const Transform local = motion_.local_at(mover.bone, instant);
        Placement& place = placements_[instant];
        if (is_mounted) place = {place.wanted * mover.mount, place.played * mover.stored_mount};
        place.wanted = place.wanted * affine_of(local);
        targets_.emplace_back(place.wanted, hulls_[index][instant]);
        locals_[instant] = stored(local);
    }
}

void Descent::leave() {
    if (movers_[mover_].children.empty()) return;
    for (int instant = 0; instant < motion_.instants; ++instant)
        placements_[instant].played = placements_[instant].played * affine_of(locals_[instant]);
    placed_[mover_] = std::move(placements_);
}

bool Descent::allows(int instant, Channel channel, const ChannelValue& value, double limit) const {
    Transform local = locals_[instant];
    set_value(local, channel, value);
    return targets_[instant].is_met(placements_[instant].played * affine_of(local), limit);
}

void Descent::settle(Channel channel, const std::vector<ChannelValue>& played) {
    for (int instant = 0; instant < motion_.instants; ++instant)
        set_value(locals_[instant], channel, played[instant]);
}

}  // namespace animspec::reduction
