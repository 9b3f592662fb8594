#pragma once

#include <limits>
#include <vector>

#include "body/body.hpp"
#include "body/posed_rest.hpp"

namespace animspec {

/// Carries poses from one rig to another. Limbs point as the source's do, whatever the two rest poses;
/// travel scales by hip height; and no bone changes its length. It refers to both rigs.
class Retargeter {
public:
    /// Fingers that have none to follow stay as the target's neutral pose of the kind `idle_hands` has them.
    Retargeter(const Body& source, Upright upright, const Body& target,
               NeutralKind idle_hands = NeutralKind::Rest);

    /// Whether any bone of the target follows one of the source.
    bool has_anything_in_common() const;

    /// Whether the two skeletons are the same, so that poses carry over as they are.
    bool copies() const { return same_skeleton_; }

    /// Whether one follows this bone of the source.
    bool follows(BoneIndex source) const;

    /// Bones after `last` may be left at rest.
    Pose apply(const Pose& source_pose, BoneIndex last = std::numeric_limits<BoneIndex>::max()) const;

private:
    /// A target bone takes the turn from rest of a source bone, or of a point between two.
    struct Link {
        BoneIndex source = kNoBone;
        BoneIndex next_source = kNoBone;
        double toward_next = 0;
        /// The target's world rotation when it points as the source does at rest.
        Quat aligned = Quat::Identity();
        bool travels = false;
    };

    void link(BoneIndex target, BoneIndex source, const Quat& alignment = Quat::Identity());
    void link_roles();
    void link_spine();
    // These are in retarget_creature.cpp.
    void link_creature();
    void link_line(const std::vector<BoneIndex>& onto, const std::vector<double>& places,
                   const std::vector<BoneIndex>& from, const std::vector<double>& source_places,
                   const Quat& alignment);
    void link_appendages(const std::vector<Appendage>& onto, const std::vector<Appendage>& from);
    void link_legs();
    void place_feet(const PoseView& source, PoseEditor& target) const;
    Quat turn_from_upright(const PoseView& source, BoneIndex bone) const;
    Quat alignment_of(Role role, Role followed) const;

    const Body& source_;
    Upright upright_;  ///< Of the source.
    const Body& target_;
    Upright target_upright_;
    Quat facing_;                       ///< From the source's world to the target's.
    std::vector<BoneIndex> namesakes_;  ///< For each target bone, the source's bone of its name.
    bool same_skeleton_;
    std::vector<Link> links_;  ///< For each target bone.
    std::vector<std::pair<const Leg*, const Leg*>>
        stepping_legs_;  ///< Of the target, and the one that it follows.
    Pose unmoved_;       ///< What a bone keeps if it follows none.
};

}  // namespace animspec
