#pragma once

#include <map>
#include <set>

#include "base/spelling.hpp"
#include "body/lookup.hpp"
#include "body/morph_names.hpp"
#include "motion/program.hpp"
#include "motion/source.hpp"
#include "solve/rigid.hpp"

namespace animspec {

struct Gait;
struct Journey;
struct Stroke;

/// The bone that a name moves.
struct BoundBone {
    BoneIndex bone = kNoBone;
    /// The role that was named, when the rig lacks it and `bone` takes its rotation.
    std::optional<Role> stands_in_for;

    bool is_share = false;  ///< Of an angle on a whole tail or wing, which adds to the bone's own.

    auto operator<=>(const BoundBone&) const = default;
};

struct BoneShare {
    BoundBone target;
    double share = 1;
};

/// A bone's entry in a pose: pitch, yaw and roll in radians, then location, then scale.
struct PoseEntry {
    /// A morph's entry has its weight here, as an offset from rest.
    static constexpr std::size_t kMorphOffset = 3;

    KeyCurve<9>::Numbers numbers{0, 0, 0, 0, 0, 0, 1, 1, 1};
    bool has_location = false;
    bool has_scale = false;
    Origin origin;
};

/// How much of each `HandShape` a hand shows. What they leave of 1 goes to the fingers as they were.
using ShapeWeights = KeyCurve<kHandShapeCount>;

struct BoundPose {
    std::map<BoundBone, PoseEntry> entries;
    std::map<int, PoseEntry> morphs;
    std::map<Side, PoseEntry> shapes;  ///< Its first numbers are `ShapeWeights`.
    bool keys_every_bone =
        false;  ///< Those without an entry, at neutral, and every morph and shape likewise.
};

/// Turns the user's names and units into the program's, for each part of a spec.
class Binder {
public:
    Binder(const Spec& bound_spec, const Body& bound_body, Diagnostics& sink);

    const Spec& spec;
    const Body& body;
    Diagnostics& diagnostics;
    Program program;
    std::map<std::string, BoundPose> poses;   ///< By name, with `base` and `mirror` applied.
    std::map<int, KeyCurve<1>> morph_curves;  ///< The offsets that poses key.
    std::map<Side, ShapeWeights> shape_curves;
    std::optional<Source> source;
    std::vector<Overlay> overlays;
    std::shared_ptr<const Journey> gait;  ///< It is one of the next two.
    std::shared_ptr<const Gait> steps;
    std::shared_ptr<const Stroke> stroke;
    Simulator simulator;
    PropLoader load_prop;
    bool names_mean_roles = true;        ///< A standard name does, even if some other bone has that name.
    bool met_a_name_of_the_rig = false;  ///< One that is no standard name.
    bool met_a_doubtful_role = false;
    bool retargets = false;

    /// What a name means, with nothing reported.
    const BoneMatch& match(const std::string& name);

    /// Reports a name that finds no bone. A role that the rig lacks is only a warning.
    std::optional<BoundBone> bone(const Name& name);

    /// The same, with every bone of a whole tail or wing, and how much of an angle each takes.
    std::vector<BoneShare> shares(const Name& name);

    /// As `bone`, where no other bone can stand in for a missing one.
    std::optional<BoneIndex> exact_bone(const Name& name);

    /// Reports a name that finds no morph. An expression that this face cannot show is only a warning.
    std::vector<int> morphs(const Name& name);

    /// Whether a gait, ground contact or a target puts the foot of a leg on the ground.
    bool places_foot(std::size_t leg) const;

    /// Whether the head, trunk and tails give way to the ground.
    bool keeps_body_above_ground() const;

    bool has_local_axes() const { return spec.conventions.axes == Axes::Local; }

    /// Metres on this rig, for a length in the spec.
    double length(double spec_metres) const { return spec_metres * length_scale_; }

    /// A position or offset in the spec, in world space.
    Vec3 world_vector(const Triple& written) const;

    /// Limits in the spec, about the axes of the bone's basis.
    AngleLimits limits(BoneIndex bone, const LimitsSpec& written) const;

    /// -1 where the spec bends a knee or elbow with negative pitch.
    double pitch_sign(BoneIndex bone) const;

private:
    double length_scale_;
    std::map<std::string, BoneMatch> matches_;
    std::set<std::string> missing_roles_;
    std::optional<MorphNames> morph_names_;
    std::optional<Glossary> morph_glossary_;
    std::set<int> missing_morphs_;
};

/// Gives the clip the nearest whole number of frames, unless the spec states its own. False if they are too
/// many, which is reported.
bool bind_length(Binder& binder, double frames, const Origin& origin);

// What is bound before the passes, since several of them read it.
void bind_sources(Binder& binder, const ClipLoader& loader);
void bind_pose_table(Binder& binder);
void bind_poses(Binder& binder);
void bind_additive(Binder& binder);
void bind_waves(Binder& binder);
void bind_ground(Binder& binder);
void bind_constraints(Binder& binder);
void bind_props(Binder& binder);
void bind_held_volumes(Binder& binder);
void bind_drivers(Binder& binder);
void bind_root_motion(Binder& binder);
void bind_gait(Binder& binder);

inline Vec3 to_radians(const Angles& angles) {
    return {radians(angles.pitch), radians(angles.yaw), radians(angles.roll)};
}

inline Vec3 to_vector(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

}  // namespace animspec
