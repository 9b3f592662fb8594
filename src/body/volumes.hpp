// The flesh on a skeleton: what each part of a body fills and weighs, and which parts could collide.
#pragma once

#include "anim/kinematics.hpp"
#include "body/volumes/probe_set.hpp"
#include "solve/hull.hpp"

namespace animspec {

struct Body;

/// `Held` is whatever a hand carries. `Other` is hair, cloth, a tail or a wing, which gives way.
enum class Region { Trunk, Head, UpperArm, Forearm, Hand, Held, Thigh, Shin, Foot, Other };

constexpr bool is_of_an_arm(Region region) {
    return region >= Region::UpperArm && region <= Region::Held;
}

constexpr bool is_of_a_leg(Region region) {
    return region >= Region::Thigh && region <= Region::Foot;
}

/// A ball in a part, or a point on it, that is tested against other parts' hulls.
struct Probe {
    BoneIndex bone = kNoBone;  ///< The part's own, or a finger.
    Vec3 at = Vec3::Zero();
    double radius = 0;
};

/// A part that moves as one piece. Its geometry is in the world, at rest.
struct Volume {
    BoneIndex bone = kNoBone;
    Region region = Region::Other;
    int limb = -1;  ///< Among the body's arms or its legs.
    Hull hull;
    std::vector<Probe> probes;  ///< Only on a limb.
    double reach = 0;           ///< From the hull's centre to its furthest point or probe.
    double mass = 0;            ///< In kilograms, at the density of water. Its centre is the hull's.
    bool is_worn = false;       ///< A helmet or a cape, over a part that has flesh of its own.
    std::string prop;           ///< Its name, if it is a prop of the spec and no part of the rig.
};

/// Two parts that must keep out of each other. The first is on a limb.
struct PartPair {
    int mover = 0;
    int solid = 0;
    ProbeSet probes;        ///< The mover's, but for those at the joint where it meets the solid.
    double rest_depth = 0;  ///< How far they overlap as they were modelled. Never negative.
};

struct Volumes {
    std::vector<Volume> parts;
    std::vector<PartPair> pairs;  ///< Two limbs are here both ways round.
    bool are_measured = false;    ///< From the mesh. Else they are a mannequin's.
};

/// `Body::volumes` does this once.
Volumes fit_volumes(const Body& body);

/// A part round some points, with its probes and mass.
Volume make_volume(const Body& body, BoneIndex bone, Region region, int limb,
                   const std::vector<Vec3>& points);

/// Lists the pairs anew, for the parts that there are.
void pair_parts(const Body& body, Volumes& volumes);

/// The rigid move that takes what a bone carries from rest to a pose.
struct Placement {
    Quat turn = Quat::Identity();
    Vec3 shift = Vec3::Zero();

    Vec3 operator*(const Vec3& point) const { return turn * point + shift; }
    Placement operator*(const Placement& first) const { return {turn * first.turn, *this * first.shift}; }
    Placement inverse() const { return {turn.conjugate(), -(turn.conjugate() * shift)}; }
};

Placement placement_of(const PoseView& pose, BoneIndex bone);

/// In the world.
Vec3 centre_of_mass(const Volumes& volumes, const PoseView& pose);

}  // namespace animspec
