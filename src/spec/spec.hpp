// A spec, typed, and still in the user's terms: names, degrees and character space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/body.hpp"
#include "body/hand_shapes.hpp"
#include "solve/timing.hpp"
#include "spec/compose.hpp"
#include "spec/ik.hpp"

namespace animspec {

struct BonePose {
    Origin origin;
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
    std::optional<Triple> location;
    std::optional<Triple> scale;
    std::optional<Located<HandShape>> shape;
    bool is_only_a_shape = false;  ///< No key: it says nothing of the bone itself.
};

struct PosedBone {
    Name name;
    BonePose pose;
    /// Set for a key such as "_root", which is free text unless the rig has that bone: what is wrong with
    /// it as a bone's pose.
    std::optional<Diagnostics> mistakes_if_bone;
};

struct PoseSpec {
    std::optional<Name> base;
    std::optional<Name> mirror;
    std::optional<Located<int>> frame;
    std::vector<PosedBone> bones;
    std::vector<Named<double>> morphs;
};

struct PhaseSpec {
    Origin origin;
    std::string name;
    std::optional<Located<FrameRange>> frames;  ///< Always set once the spec is decoded.
    std::optional<Name> pose;
    TimingCurve curve;
    std::vector<Named<TargetSpec>> targets;  ///< For chains and for looks.
    std::vector<Named<std::vector<ValueKeySpec>>> ikfk_blend;

    int first() const { return frames->value.first; }
    int last() const { return frames->value.last; }
};

enum class LayerType { Breathing, Sway, Bob, Noise, Spring, Recoil, Lean, Blink, Undulate };
enum class LayerAxis { Pitch, Yaw, Roll, All };

struct LayerSpec {
    Origin origin;
    LayerType type = LayerType::Breathing;
    Name target;
    std::optional<Name> morph;  ///< In place of a target.
    std::optional<Located<LayerAxis>> axis;
    std::optional<Located<double>> amplitude;
    std::optional<Located<double>> amplitude_deg;
    std::optional<Located<double>> period_frames;
    double phase_offset = 0;
    double waves = 1;
    std::optional<double> frequency;
    int seed = 0;
    std::optional<double> halflife;
    Located<int> frame;
    std::optional<Located<Triple>> direction;
    std::optional<Located<FrameRange>> frames;
    double fade_frames = 0;
};

enum class GaitType { Walk, Run, Trot, Gallop, Auto, Fly, Swim, Slither };

constexpr bool is_on_foot(GaitType type) {
    return type <= GaitType::Auto;
}

struct GaitSpec {
    Origin origin;
    GaitType type = GaitType::Walk;
    std::optional<Located<double>> speed;
    std::vector<NumberKey> speed_keys;  ///< In place of `speed`.
    double direction_deg = 0;
    std::optional<Located<double>> turn_deg;
    std::optional<Located<std::vector<std::array<double, 2>>>> path;
    std::optional<double> step_height;
};

/// Each limb is its first and last bone.
struct AnatomySpec {
    using Run = Located<std::vector<Name>>;

    Origin origin;
    std::optional<std::vector<Named<Run>>> legs;
    std::optional<std::vector<Run>> tails;
    std::optional<std::vector<Named<Run>>> wings;
    std::optional<Name> jaw;
};

struct RagdollSpec {
    Origin origin;
    Located<int> start_frame;
    std::optional<Name> bone;
    std::optional<Triple> impulse;
    std::optional<double> mass;
};

enum class Axes { Anatomical, Local };
enum class PoseAt { Start, End };

struct Conventions {
    std::string version;
    std::optional<bool> strict;
    std::optional<Axes> axes;
    std::optional<Triple> forward;  ///< In glTF's world.
    std::optional<double> hip_height;
    std::optional<NeutralKind> neutral;
    bool negative_flexion = false;
    PoseAt pose_at = PoseAt::Start;
    std::optional<double> ground_offset;
    std::vector<Code> allow;
    std::vector<std::string> optional_bones;
};

/// One clip.
struct Spec {
    Origin origin;
    Name name;
    std::optional<Name> rig;
    std::optional<Name> character;
    std::optional<Located<int>> duration_frames;
    double fps = 30;
    bool loop = false;
    Conventions conventions;
    std::vector<Named<Name>> bone_map;
    AnatomySpec anatomy;
    std::optional<double> ground_offset;
    std::vector<Named<PoseSpec>> poses;
    std::vector<PhaseSpec> phases;  ///< In order of their first frame.
    std::vector<LayerSpec> layers;
    IkHints ik_hints;
    std::optional<std::vector<ContactSpec>> contacts;
    std::vector<Located<FrameRange>> airborne;
    std::optional<GroundSpec> ground;
    RigSetup rig_setup;
    std::vector<Named<PropSpec>> props;
    std::optional<SourceSpec> source;
    std::optional<GaitSpec> gait;
    std::optional<RagdollSpec> ragdoll;
    std::vector<Named<ParameterSpec>> parameters;
    std::vector<OverlaySpec> overlays;
    std::optional<AdditiveSpec> additive;
    std::optional<Located<RootMotionSpec>> root_motion;
    std::vector<EventSpec> events;
    Value style;
    /// No key: the output holds expressions by name, for faces other than this rig's.
    bool is_for_any_face = false;
};

}  // namespace animspec
