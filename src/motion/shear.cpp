#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

/// Exporters leave scales such as 0.9999 behind; a hundredth is where shear starts to show.
constexpr double kMostUnevenness = 0.01;

/// The topmost of the unevenly scaled nodes right above a bone, or `kNoBone`.
BoneIndex uneven_node_above(const Skeleton& skeleton, BoneIndex bone) {
    BoneIndex culprit = kNoBone;
    for (BoneIndex above = skeleton.parent(bone);
         above != kNoBone && skeleton.rest_world()[above].unevenness() > kMostUnevenness;
         above = skeleton.parent(above)) {
        culprit = above;
    }
    return culprit;
}

Origin first_mention(const Program& program, BoneIndex bone) {
    for (const BoneCurve& curve : program.curves) {
        if (curve.bone == bone) return curve.origins.front().key();
    }
    return program.origin;
}

}  // namespace

void check_for_shear(const Program& program, const Clip& clip, Diagnostics& diagnostics) {
    const Skeleton& skeleton = program.skeleton();
    std::set<BoneIndex> reported;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex culprit = uneven_node_above(skeleton, bone);
        // A clip that the rig came with shears as its maker saw it do.
        if ((program.plays_a_source && !program.named.has_any(bone)) || culprit == kNoBone ||
            reported.contains(culprit) || !ever_turns(clip, bone, skeleton[bone].rest.rotation))
            continue;
        // No spec asked for fingers that only stay relaxed.
        if (is_finger(program.body->roles[bone].value_or(Role{}).part) &&
            !ever_turns(clip, bone, program.body->standing.pose[bone].rotation))
            continue;
        reported.insert(culprit);
        const Vec3& scale = skeleton[culprit].rest.scale;
        diagnostics.add(
            Code::InvalidRig, first_mention(program, bone),
            "the node " + in_quotes(skeleton.label(culprit)) + " is scaled unevenly (" +
                join({format_number(scale.x()), format_number(scale.y()), format_number(scale.z())}, ", ") +
                "), so turning " + in_quotes(skeleton.label(bone)) + " below it would distort the mesh",
            "apply that node's scale in your modelling tool, and export the rig again");
    }
}

}  // namespace animspec
