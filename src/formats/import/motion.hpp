// Bones with their clips, and the changes of space that must be made to both at once.
#pragma once

#include <functional>
#include <vector>

#include "formats/import/raw.hpp"

namespace animspec::importing {

struct Motion {
    std::vector<Bone> bones;  ///< In depth-first order.
    std::vector<Animation> clips;
};

/// Drops any shear. A mirroring becomes a negative scale.
Transform decompose(const Affine& affine);

/// The nodes that are `kept`, each at its `rest`, with their tracks. A kept node's parent must be kept too,
/// except above the root. A bone's `node` is its index in `scene`.
Motion gather_motion(const RawScene& scene, const Pose& rest, const std::vector<bool>& kept);

/// Applies `change` to the rest and to the keys of each bone. It must treat each channel on its own.
void change_locals(Motion& motion, const std::function<void(BoneIndex, Transform&)>& change);

/// Turns everything about the origin.
void turn_world(Motion& motion, const Quat& turn);

/// Multiplies all lengths by `factor`, and moves each bone's even scale into the lengths below it.
void rescale(Motion& motion, double factor);

/// Shortens tracks that hold still, drops those that stay at rest, and keeps neighbouring rotations in one
/// hemisphere.
void tidy_tracks(Motion& motion);

/// Whether no key differs from the first by more than rounding does.
bool holds_still(const Track& track);

}  // namespace animspec::importing
