// Body parts that several mannequins share.
#pragma once

#include "body/mannequin/sculptor.hpp"

namespace animspec::figure {

/// A bone at rest in world space.
struct Segment {
    Segment(const Skeleton& skeleton, BoneIndex index);

    double length() const { return (tail - head).norm(); }
    Vec3 direction() const { return (tail - head).normalized(); }
    Frame frame(const Vec3& front) const { return {head, tail - head, front}; }

    BoneIndex bone;
    Vec3 head;
    Vec3 tail;
};

/// A limb's radius at its joint, at the muscle a third of the way down, and at its far end.
struct Girth {
    double near = 0;
    double belly = 0;
    double far = 0;
};

/// A limb with rounded ends that leave room for a ball at each joint.
void add_limb(Sculptor& sculptor, Paint paint, const Segment& segment, const Girth& girth, Detail detail);

/// A head with a visor. The frame starts level with the chin and points at the crown.
void add_head(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double height);

/// A skull with a muzzle, eyes and a nose. The frame points at the nose, with its front upward.
void add_animal_head(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double length, double radius);

/// A mitten. The frame starts at the wrist and points at the fingertips, with the thumb at its front.
void add_hand(Sculptor& sculptor, Paint paint, BoneIndex bone, const Frame& frame, double length,
              const Vec3& palm);

/// The share of a shoe's length that is behind the ankle, and behind the ball of the foot.
constexpr double kShoeAnkleAt = 0.25;
constexpr double kShoeBallAt = 0.72;

/// A shoe that stands on the sculptor's floor. `size` is its width, length and height.
/// `toe` may be `kNoBone`.
void add_shoe(Sculptor& sculptor, Paint paint, BoneIndex foot, BoneIndex toe, const Vec3& heel,
              const Vec3& forward, const Vec3& size);

/// A diamond that stands out along the frame's axis.
void add_badge(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double radius);

}  // namespace animspec::figure
