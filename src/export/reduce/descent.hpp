// Channels are reduced one at a time, parents first. A value may be shown when the whole subtree stays
// within a limit, measured with the channels before as they will play and those after as exact. So the exact
// value is always safe, nothing is ever redone, and a child can spend whatever its parents left.
#pragma once

#include <vector>

#include "export/reduce/curve.hpp"
#include "export/reduce/movers.hpp"

namespace animspec::reduction {

/// The rest of the tolerance is for rounding to floats, and for a player's own arithmetic and clock.
constexpr double kSpendable = 0.97;

/// A player shows one value of a channel in place of another.
struct Deviation {
    Channel channel;
    int instant;
    ChannelValue exact;
    ChannelValue shown;
    /// How far some players stray from `shown`, in metres for each metre from the joint.
    double doubt = 0;
};

/// A walk over the movers, in their order, that knows the error of those behind it.
class Descent {
public:
    /// All three must outlive it.
    Descent(const Motion& motion, const std::vector<Mover>& movers, const Hulls& hulls);

    /// Takes the next mover in hand. Its channels must be settled in the order of `kChannels`.
    void enter(int index);

    /// Whether nothing would then be out by more than `limit`.
    bool allows(const Deviation& deviation, double limit) const;

    /// Records that it will happen. An instant that is exact needs no record.
    void settle(const Deviation& deviation);

private:
    /// A bone at one instant, in world space.
    struct Placement {
        Linear linear = kIdentity;
        Drift drift;
        float reserved = 0;  ///< Metres of the limit that are set aside for the doubts so far.
    };

    /// The world's view of the spaces in which a bone's channels act.
    struct Spaces {
        Linear parent;
        Linear turned;  ///< Before the bone's own scale.
        Linear unturned;
    };

    Drift drift_with(const Deviation& deviation) const;
    double reserved_with(const Deviation& deviation) const;
    bool is_plainly_too_far(const Deviation& rotation, double limit) const;

    const Motion& motion_;
    const std::vector<Mover>& movers_;
    const Hulls& hulls_;
    std::vector<std::vector<Placement>> placed_;  ///< Of earlier movers, while a child still needs them.

    // The mover in hand, by instant.
    int mover_ = kNoMover;
    std::vector<Placement> placements_;
    std::vector<Spaces> spaces_;
};

}  // namespace animspec::reduction
