// Legs that bend in several places. The joints fold together, each the way that it does in life.
#pragma once

#include "body/body.hpp"

namespace animspec {

/// Sets `folds`, `sprawls` and the hinge of a creature's leg that bends at `joints`.
void find_folds(const Body& body, const std::vector<BoneIndex>& joints, Leg& leg);

/// Folds or opens the joints until the tip is `span` from the upper joint, or as near as they allow. A joint
/// that locks gives way only once the others are well bent, or at once where `lifted` is 1.
void fold_to_span(PoseEditor& pose, const Limb& leg, double span, double lifted);

double longest_span(const PoseView& pose, const Limb& leg);

}  // namespace animspec
