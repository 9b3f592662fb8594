// A spec bound to a rig: bone indices, radians and world space.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anim/clip.hpp"
#include "body/ground.hpp"
#include "body/limb.hpp"
#include "motion/generated.hpp"
#include "motion/rigging.hpp"
#include "motion/source.hpp"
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

struct Contact {
    std::size_t leg = 0;
    FrameRange frames;
};

struct GroundContact {
    Origin origin;
    std::optional<std::vector<Contact>> contacts;  ///< Unset when they are to be inferred from the poses.
    double jump_height = 0.05;
};

struct Ragdoll {
    Origin origin;
    int start_frame = 0;
    BoneIndex struck = kNoBone;
    Vec3 kick = Vec3::Zero();  ///< The impulse over the whole mass: metres a second, in world space.
};

struct RootMotion {
    RootMotionKind kind = RootMotionKind::InPlace;
    Vec3 velocity = Vec3::Zero();
};

struct Program {
    const Rig* rig = nullptr;
    Origin origin;
    double fps = 30;
    int last_frame = 1;
    bool loop = false;
    NeutralKind neutral_kind = NeutralKind::Rest;
    std::vector<BoneBasis> bases;  ///< For each bone.
    std::vector<Limb> legs;        ///< For each of the rig's legs.
    /// The bones that travel: the root, and the body that carries every leg. Either may be missing.
    std::array<BoneIndex, 2> carriers{kNoBone, kNoBone};
    std::optional<Source> source;
    std::optional<Gait> gait;
    std::vector<BoneCurve> curves;
    std::vector<Wave> waves;
    std::vector<Overlay> overlays;
    std::vector<Follower> leans;
    std::vector<Follower> springs;
    Ground ground;
    std::optional<GroundContact> ground_contact;
    Rigging rigging;
    std::optional<Ragdoll> ragdoll;
    double ground_offset = 0;
    std::optional<RootMotion> root_motion;
    std::vector<Event> events;
    bool additive = false;
    std::optional<Pose> additive_reference;  ///< In place of the first frame.
    ChannelSet named;                        ///< Keyed even where they do not move.

    const Skeleton& skeleton() const { return rig->skeleton(); }
    const Neutral& neutral() const { return rig->neutral(neutral_kind); }
    BoneIndex body() const { return carriers[1]; }
    PoseView neutral_view() const { return {skeleton(), neutral().pose}; }

    /// Whether a loop may end elsewhere than it began.
    bool travels() const {
        return root_motion ? root_motion->kind != RootMotionKind::InPlace : source && source->travels;
    }

    /// Whether physics moves the body at a frame.
    bool is_limp_at(int frame) const { return ragdoll && frame > ragdoll->start_frame; }

    double body_scale() const { return rig->body_scale(); }
};

/// Where a target that has a path is at a moment, in world space.
Vec3 target_point(const Program& program, const Target& target, const PoseView& pose, Moment moment);

}  // namespace animspec
