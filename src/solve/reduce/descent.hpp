// Channels are reduced one at a time, parents first. A value may be shown when the whole subtree stays
// within a limit, measured with the channels before as they will play and those after as exact. So the exact
// value is always safe, nothing is ever redone, and a child can spend whatever its parents left.
#pragma once

#include <vector>

#include "solve/reduce/curve.hpp"
#include "solve/reduce/movers.hpp"

namespace animspec::reduction {

/// The rest of the tolerance is for rounding to floats, and for a player's own arithmetic and clock.
constexpr double kSpendable = 0.97;

/// A walk over the movers, in their order, that knows the error of those behind it.
class Descent {
public:
    /// All three must outlive it.
    Descent(const Motion& motion, const std::vector<Mover>& movers, const Hulls& hulls);

    /// Takes the next mover in hand.
    void enter(int mover);

    /// Whether the mover may show `value` at `instant`, with nothing straying farther than `limit`.
    bool allows(int instant, Channel channel, const ChannelValue& value, double limit) const;

    /// Until the channel is settled.
    ChannelValue exact(int instant, Channel channel) const { return value_of(locals_[instant], channel); }

    /// Records what a player will show at each instant.
    void settle(Channel channel, const std::vector<ChannelValue>& played);

private:
    /// A bone at one instant, in world space.
    struct Placement {
        Affine wanted;
        Affine played;
    };

    void leave();

    const Motion& motion_;
    const std::vector<Mover>& movers_;
    const Hulls& hulls_;
    std::vector<std::vector<Placement>> placed_;  ///< Of earlier movers, while a child still needs them.

    // The mover in hand, by instant.
    int mover_ = kNoMover;
    std::vector<Placement> placements_;  ///< `played` is that of its parent.
    std::vector<Target> targets_;
    std::vector<Transform> locals_;  ///< As it will play.
};

}  // namespace animspec::reduction
