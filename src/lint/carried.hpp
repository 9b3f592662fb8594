// Props that a hand has for a while. One that it holds throughout is among the motion's own volumes.
#pragma once

#include "lint/motion.hpp"

namespace animspec::lint {

struct Carried {
    const Prop& prop;
    const Prop::Carry& carry;
    Volume volume;  ///< In the hand, as that really took it.

    bool holds_at(int frame) const { return prop.carry_at(frame) == &carry; }
    bool was_taken() const { return prop.is_grabbed_for(carry); }
};

std::vector<Carried> carried_props(const Motion& motion);

/// The verb of a message about a part's bone. It names the part too, if that is a prop.
std::string goes_in_words(const Volume& part);

}  // namespace animspec::lint
