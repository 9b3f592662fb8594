// Finds where a clip puts one part of a body into another.
#pragma once

#include <functional>

#include "body/body.hpp"

namespace animspec {

struct Overlap {
    const PartPair* pair = nullptr;
    /// For each moment, how much deeper it is than at rest. 0 where it is not.
    std::vector<double> depths;
};

/// Those of the wanted pairs that ever overlap.
std::vector<Overlap> find_overlaps(const Body& body, const Volumes& volumes, const Clip& clip,
                                   const std::vector<Moment>& moments,
                                   const std::function<bool(const PartPair&)>& is_wanted);

/// A hand's probes with its fingers as they are posed, on the hand at rest. Nothing for a part with no
/// fingers.
std::optional<ProbeSet> curled_probes(const Volume& part, const PoseView& pose);

/// How much deeper than at rest a pair may be before it looks wrong. Flesh and cloth give way, and a hull is
/// fuller than its part.
double visible_depth(const Body& body, const Volumes& volumes, const PartPair& pair);

/// Animators put a weapon away by scaling it to nothing.
bool is_hidden(const Volume& part, const PoseView& pose);

}  // namespace animspec
