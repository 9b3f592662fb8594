#pragma once

#include "motion/bake.hpp"
#include "solve/rigid.hpp"

namespace animspec::ragdoll {

/// When the body goes limp, and what hits it.
struct Ragdoll {
    int start_frame = 0;
    BoneIndex struck = kNoBone;
    Vec3 kick = Vec3::Zero();  ///< The impulse over the whole mass: metres a second, in world space.
};

/// What one kind of body part weighs and how it bends. Angles are about the axes of `joint_axes`.
struct Build {
    double mass = 1;    ///< Beside the other parts.
    double radius = 0;  ///< At the size of a person.
    Interval forward_deg;
    double sideways_deg = 0;
    double twist_deg = 0;
    double friction = 0;
    double outward_deg = 0;  ///< The middle of its sideways range.
    double buckle = 0;
};

/// A ball that a bone carries. Its radius is at the size of a person.
struct Pad {
    BoneIndex bone = kNoBone;
    Vec3 local = Vec3::Zero();
    double radius = 0;
};

/// A bone that moves as one rigid body, with all that it carries down to the next such bones.
struct Segment {
    BoneIndex bone = kNoBone;
    int parent = -1;
    Build build;
    std::vector<Pad> pads;      ///< At least two.
    std::optional<Limb> hinge;  ///< The limb of which it is the lower bone.
};

/// Parents come first, and the first is the hips.
std::vector<Segment> segments_of(const Program& program);

/// The deepest segment that carries a bone, or `fallback`.
int segment_carrying(const Skeleton& skeleton, const std::vector<Segment>& segments, BoneIndex bone,
                     int fallback);

/// One body for each segment, as `clip` has it at the ragdoll's start, at the size of a person.
RigidScene scene_of(const Program& program, const Ragdoll& limp, const std::vector<Segment>& segments,
                    const Clip& clip);

void go_limp(const Program& program, const Ragdoll& limp, const Simulator& simulator, Clip& clip);

}  // namespace animspec::ragdoll
