// A spec bound to a rig: bone indices, radians and world space.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anim/clip.hpp"
#include "body/ground.hpp"
#include "body/limb.hpp"
#include "motion/props/prop.hpp"
#include "motion/rigging.hpp"
#include "solve/keys.hpp"
#include "spec/spec.hpp"

namespace animspec {

/// What a bone's numbers mean, in the space of its parent.
struct BoneBasis {
    TurnAxes axes;
    Mat3 location_to_parent = Mat3::Identity();
    Vec3 up = Vec3::UnitY();  ///< One metre upward.
};

/// A bone's numbers at one moment.
struct BoneNumbers {
    Vec3 angles = Vec3::Zero();  ///< Pitch, yaw and roll.
    Vec3 location = Vec3::Zero();
    Vec3 scale = Vec3::Ones();
    double rise = 0;  ///< Straight up, whatever axes `location` has.
};

Transform with_numbers(Transform transform, const BoneNumbers& numbers, const BoneBasis& basis);

/// The keys of a bone: angles, location and scale. A bone has several when it stands in for missing ones.
struct BoneCurve {
    BoneIndex bone = kNoBone;
    KeyCurve<9> keys;
    std::vector<Origin> origins;  ///< For each key, the pose that causes it.
};

/// Motion that a layer adds to a bone's numbers.
struct Wave {
    BoneIndex bone = kNoBone;
    std::function<void(int frame, BoneNumbers&)> add;
    Origin origin;
};

struct RootMotion {
    RootMotionKind kind = RootMotionKind::InPlace;
    Vec3 velocity = Vec3::Zero();
};

struct Baked;
struct Program;

/// One step of a bake. It owns whatever only it needs.
using Pass = std::function<void(const Program&, Baked&)>;

/// The passes of one clip, and what several of them, or lint, must know.
struct Program {
    const Body* body = nullptr;
    Origin origin;
    double fps = 30;
    int last_frame = 1;
    bool loop = false;
    bool plays_a_source = false;
    NeutralKind neutral_kind = NeutralKind::Rest;
    std::vector<BoneBasis> bases;  ///< For each bone.
    std::vector<BoneCurve> curves;
    std::vector<Wave> waves;
    Rigging rigging;
    std::vector<Prop> props;
    std::optional<Volumes> laden;  ///< The body's, with the props that it holds throughout.
    Ground ground;
    double ground_offset = 0;
    std::optional<Origin> ground_contact;  ///< The key that turns it on.
    bool places_feet = false;              ///< By that, a gait or a target.
    std::vector<FrameRange> flights;
    std::optional<RootMotion> root_motion;
    bool keeps_travel = false;      ///< A loop may end elsewhere than it began.
    std::optional<int> limp_after;  ///< The last frame before physics moves the body.
    bool additive = false;
    std::optional<Pose> additive_reference;  ///< In place of the first frame.
    MorphOffsets additive_face;              ///< That pose's.
    ChannelSet named;                        ///< Keyed even where they do not move.
    std::vector<Pass> passes;

    const Skeleton& skeleton() const { return body->skeleton(); }
    /// The last that the spec, and not physics, answers for.
    int last_acted_frame() const { return limp_after.value_or(last_frame); }
    const Volumes& volumes() const { return laden ? *laden : body->volumes(); }
    const Neutral& neutral() const { return body->neutral(neutral_kind); }
    PoseView neutral_view() const { return {skeleton(), neutral().pose}; }
};

/// For each frame, whether it lies between the take-off and the landing of a flight.
std::vector<bool> flying_frames(const Program& program);

/// Where a target that has a path is at a moment, in world space.
Vec3 target_point(const Program& program, const Target& target, const PoseView& pose, Moment moment);

}  // namespace animspec
