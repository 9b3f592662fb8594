#include "motion/passes.hpp"

namespace animspec {
namespace {

/// The joints that no other joint carries or, in a rig without a skin, its topmost nodes.
std::vector<BoneIndex> topmost_bones(const Skeleton& skeleton) {
    std::vector<BoneIndex> topmost;
    for (BoneIndex bone = 0; bone < skeleton.size();) {
        const bool counts = skeleton.is_posable(bone);
        if (counts) topmost.push_back(bone);
        bone = counts ? skeleton.subtree_end(bone) : bone + 1;
    }
    return topmost;
}

void apply_ground_offset(const Program& program, Take& take) {
    const std::vector<BoneIndex> topmost = topmost_bones(program.skeleton());
    PoseEditor editor(program.skeleton(), take.clip);
    for (const Moment moment : take.clip.moments()) {
        editor.go_to(moment);
        for (const BoneIndex bone : topmost) editor.move(bone, program.ground_offset * CharacterSpace::up());
    }
}

}  // namespace

Pass ground_offset_pass(Binder& binder) {
    return binder.program.ground_offset == 0 ? Pass() : apply_ground_offset;
}

}  // namespace animspec
