#include "motion/rigging.hpp"

namespace animspec {

BoneIndex Chain::last_bone() const {
    if (!links.empty()) return links.back().bone;
    return limb.lower == kNoBone ? limb.upper : limb.lower;
}

const Chain* Rigging::chain_of_leg(std::size_t leg) const {
    for (const Driver& driver : drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain != nullptr && chain->leg == leg) return chain;
    }
    return nullptr;
}

std::vector<const Target*> Rigging::targets() const {
    std::vector<const Target*> keyed;
    for (const Driver& driver : drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain == nullptr) keyed.push_back(&std::get<Aim>(driver).target);
        if (chain != nullptr && chain->follows_target()) keyed.push_back(&*chain->target);
        if (chain != nullptr && chain->pole) keyed.push_back(&*chain->pole);
    }
    return keyed;
}

}  // namespace animspec
