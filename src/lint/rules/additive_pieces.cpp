// An engine adds to each node alone, so nodes that only move together in the world come apart.
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

bool varies(const Clip& clip, BoneIndex bone) {
    return ever_turns(clip, bone, clip.local(bone, {0}).rotation);
}

/// Whether a turn reaches a bone from one that its node does not hang from.
bool is_dragged(const Motion& motion, BoneIndex bone) {
    const Body& body = motion.body;
    for (BoneIndex above = body.skeleton().parent(bone); above != kNoBone;
         above = body.skeleton().parent(above)) {
        if (!body.nodes().carries(body.node_of(above), body.node_of(bone)) && varies(motion.clip, above))
            return true;
    }
    return false;
}

}  // namespace

void check_additive_pieces(Motion& motion) {
    if (!motion.author || !motion.author->program.additive || !motion.body.hanging) return;
    for (BoneIndex bone = 0; bone < motion.skeleton().size(); ++bone) {
        if (!motion.body.roles[bone] || !is_dragged(motion, bone)) continue;
        motion.diagnostics.add(
            Code::AdditiveOnPieces, motion.author->spec.origin / "additive",
            motion.label(bone) +
                " does not hang from the bones that move it, so it will "
                "part from them when an engine adds this clip to another",
            R"(bake the two together with "overlays", or join the bones and export the rig again)");
        return;
    }
}

}  // namespace animspec::lint
