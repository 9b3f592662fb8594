#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/lazy.hpp"
#include "body/hanging.hpp"
#include "body/limb.hpp"
#include "body/model.hpp"
#include "body/ranges.hpp"
#include "body/twist_bones.hpp"
#include "body/volumes.hpp"
#include "solve/angles.hpp"

namespace animspec {

/// The character's own directions in glTF's world. Character space is [right, forward, up].
struct CharacterSpace {
    Vec3 forward = Vec3::UnitZ();

    static Vec3 up() { return Vec3::UnitY(); }
    Vec3 right() const { return forward.cross(up()); }
    Vec3 to_world(const Vec3& character) const {
        return character.x() * right() + character.y() * forward + character.z() * up();
    }
    Vec3 to_character(const Vec3& world) const { return {world.dot(right()), world.dot(forward), world.y()}; }
};

enum class NeutralKind { Rest, Standing };

/// The pose that all zeros mean, and each bone's anatomical axes in it.
struct Neutral {
    Pose pose;
    WorldPose world;
    std::vector<TurnAxes> axes;
};

/// The underside of a foot at rest, in world space, level with its lowest point.
struct Sole {
    Vec3 heel = Vec3::Zero();
    Vec3 ball = Vec3::Zero();
    Vec3 toe_tip = Vec3::Zero();
    double half_width = 0;
};

/// A limb that the body stands on. Its `end` is the foot.
struct Leg : Limb {
    std::string name;              ///< "L" on a biped; else with its place: "front_L", "mid_back_R".
    std::vector<BoneIndex> bones;  ///< From `upper` to the last toe or hoof.
    bool sprawls = false;          ///< It goes out to the side, as a spider's or a lizard's does.
    BoneIndex blade = kNoBone;     ///< A foreleg's shoulder blade, which swings with it.
    BoneIndex toe = kNoBone;
    Vec3 ankle = Vec3::Zero();  ///< At rest in world space: the foot's joint, or else the last bone's tip.
    Sole sole;                  ///< Its three points are the ankle on a leg with no foot.
};

/// A tail or a wing.
struct Appendage {
    Side side = Side::Centre;      ///< Of a wing.
    std::vector<BoneIndex> bones;  ///< From base to tip.
    Vec3 tip = Vec3::Zero();       ///< At rest in world space.
};

/// The bones from `first` down to `last`.
struct BoneRun {
    BoneIndex first = kNoBone;
    BoneIndex last = kNoBone;
    Side side = Side::Centre;
    std::string name;
};

/// What a user may state about a rig. Bones are numbered as its nodes are.
struct RigOverrides {
    std::map<Role, BoneIndex> roles;
    std::optional<Vec3> forward;
    /// Each that is set replaces all that would be found of its kind.
    std::optional<std::vector<BoneRun>> legs;
    std::optional<std::vector<BoneRun>> tails;
    std::optional<std::vector<BoneRun>> wings;
    std::optional<BoneIndex> jaw;
};

/// What a character is: its parts, how they turn, and its size. It is worked out once for a rig, and a biped
/// is one case.
struct Body {
    Model model;                     ///< With its skeleton put right.
    std::optional<Hanging> hanging;  ///< Unset if that took no change.
    std::map<Role, BoneIndex> bones_by_role;
    std::vector<std::optional<Role>> roles;  ///< For each bone.
    std::vector<BoneIndex> twins;            ///< For each bone; see `twin`.
    std::vector<Leg> legs;                   ///< Front to back, left before right.
    std::vector<Limb> arms;                  ///< Left before right.
    std::vector<BoneIndex> spine;            ///< From above the hips to what carries the neck and arms.
    std::vector<BoneIndex> neck;             ///< From above the spine to below the head.
    std::vector<Appendage> tails;
    std::vector<Appendage> wings;  ///< Left before right.
    BoneIndex jaw = kNoBone;
    BoneIndex pelvis = kNoBone;          ///< Carries the hips and every leg. A snake has none.
    BoneIndex root = kNoBone;            ///< What engines read travel from. Some rigs have none.
    std::vector<TwistBone> twist_bones;  ///< Parents first.
    std::vector<JointRange> ranges;      ///< Parents first.
    std::vector<Role> doubtful_roles;    ///< Guessed against their bones' names, or without any.
    CharacterSpace space;
    double ground = 0;       ///< World height of the lowest point of the feet at rest.
    double hip_height = 1;   ///< Above `ground`. Always positive: a rig with no hips uses its own size.
    double knee_height = 0;  ///< Of the highest on sprawling legs, which may stand far above the hips.
    Neutral rest;
    Neutral standing;

    const Skeleton& skeleton() const { return model.skeleton; }
    const Morphs& morphs() const { return model.morphs; }
    const Neutral& neutral(NeutralKind kind) const { return kind == NeutralKind::Rest ? rest : standing; }

    /// The skeleton as its file has it, which clips are read and written for.
    const Skeleton& nodes() const { return hanging ? hanging->nodes : skeleton(); }
    BoneIndex node_of(BoneIndex bone) const { return hanging ? hanging->node_of_bone[bone] : bone; }
    BoneIndex bone_of(BoneIndex node) const { return hanging ? hanging->bone_of_node[node] : node; }
    /// For a `Pose` or a `Clip`.
    template <class Motion>
    Motion from_nodes(Motion motion) const {
        return hanging ? rehung(motion, nodes(), skeleton(), hanging->node_of_bone) : std::move(motion);
    }
    template <class Motion>
    Motion to_nodes(Motion motion) const {
        return hanging ? rehung(motion, skeleton(), nodes(), hanging->bone_of_node) : std::move(motion);
    }

    /// The pelvis or, on a body that has none, the root.
    BoneIndex centre() const { return pelvis != kNoBone ? pelvis : root; }

    /// Below or above the centre at rest, at height 0. The character turns about it.
    Vec3 standing_point() const { return horizontal(skeleton().rest_position(centre())); }

    /// What all zeros mean unless a spec says otherwise: standing, for a rig with arms on an upright trunk.
    NeutralKind usual_neutral() const;

    /// Whether it is built unlike a person: on many legs or none, or on two with a tail or wings and no
    /// upright trunk.
    bool is_creature() const;

    /// Its size beside a person's, for lengths that are stated for hips at 0.95 m.
    double scale() const { return std::max(hip_height, knee_height) / 0.95; }

    /// The bone with a role, or `kNoBone`.
    BoneIndex bone(Part part, Side side = Side::Centre) const;

    /// The same bone on the other side, also for bones with no role. A central bone is its own twin.
    BoneIndex twin(BoneIndex bone) const;

    /// A bone's far end at rest in world space: its child joint, else its tail, else the extent of the
    /// vertices that it carries. Nothing when the rig gives none of these.
    std::optional<Vec3> tip(BoneIndex bone) const;

    /// Fitted on first use, from any thread.
    const Volumes& volumes() const {
        return fitted->get([this] { return fit_volumes(*this); });
    }
    std::shared_ptr<const Lazy<Volumes>> fitted = std::make_shared<Lazy<Volumes>>();
};

Body recognise_body(Model model, const RigOverrides& overrides = {});

}  // namespace animspec
