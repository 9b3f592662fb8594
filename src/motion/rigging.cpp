#include "motion/rigging.hpp"

namespace animspec {

Target::Span Target::span_at(Moment moment) const {
    const auto& keys = controls.keys();
    const std::size_t from = controls.key_before(moment);
    const bool has_left = moment.frame - (moment.before_snap ? 1 : 0) >= keys[from].frame;
    if (!has_left || from + 1 == keys.size()) return {from, from};
    const double time =
        static_cast<double>(moment.frame - keys[from].frame) / (keys[from + 1].frame - keys[from].frame);
    return {from, from + 1, std::clamp(progress(keys[from].curve, time), 0.0, 1.0)};
}

BoneIndex Chain::last_bone() const {
    if (!links.empty()) return links.back().bone;
    return limb.last_segment();
}

const Chain* Rigging::chain_of_leg(std::size_t leg) const {
    for (const Driver& driver : drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain != nullptr && chain->leg == leg) return chain;
    }
    return nullptr;
}

std::optional<std::size_t> Rigging::driver_of(const Skeleton& skeleton, const Limb& limb) const {
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        const auto* chain = std::get_if<Chain>(&drivers[i]);
        if (chain != nullptr && chain->follows_target() && skeleton.carries(limb.upper, chain->limb.tip_bone))
            return i;
    }
    return std::nullopt;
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
