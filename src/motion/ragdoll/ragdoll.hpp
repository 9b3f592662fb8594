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

/// How one kind of body part bends. Angles are about the axes of `joint_axes`.
struct Build {
    Interval forward_deg;
    double sideways_deg = 0;
    double twist_deg = 0;
    double friction = 0;
    double outward_deg = 0;  ///< The middle of its sideways range.
    double buckle = 0;
};

/// A point that a bone carries.
struct Spot {
    BoneIndex bone = kNoBone;
    Vec3 local = Vec3::Zero();

    Vec3 in(const PoseView& pose) const { return pose.world(bone).point_to_world(local); }
};

inline Spot spot_at_rest(const Skeleton& skeleton, BoneIndex bone, const Vec3& world) {
    return {bone, skeleton.rest_world()[bone].point_to_local(world)};
}

/// A convex lump of a segment. Its corners lie `kRigidRounding` under its surface, at the size of a person.
struct Piece {
    Spot centre;
    double mass = 0;  ///< Beside the other pieces. It is positive.
    std::vector<Spot> corners;
};

/// A bone that moves as one rigid body, with all that it carries down to the next such bones.
struct Segment {
    BoneIndex bone = kNoBone;
    int parent = -1;
    Build build;
    Spot end;                   ///< With its joint, this gives its direction.
    std::optional<Limb> hinge;  ///< The limb of which it is the lower bone.
    std::vector<Piece> pieces;  ///< At least one, once it has its flesh.
};

/// The body's size beside a person's. It is simulated at theirs.
double simulated_scale(const Body& body);

/// Parents come first, and the first is the hips.
std::vector<Segment> segments_of(const Program& program);

/// Shares out the body's volumes, as they are in the pose that the fall starts from.
void add_flesh(const Program& program, const PoseView& start, std::vector<Segment>& segments);

/// The deepest segment that carries a bone, or `fallback`.
int segment_carrying(const Skeleton& skeleton, const std::vector<Segment>& segments, BoneIndex bone,
                     int fallback);

/// One body for each segment, as `clip` has it at the ragdoll's start, at the size of a person.
RigidScene scene_of(const Program& program, const Ragdoll& limp, const std::vector<Segment>& segments,
                    const Clip& clip);

void go_limp(const Program& program, const Ragdoll& limp, const Simulator& simulator, Clip& clip);

}  // namespace animspec::ragdoll
