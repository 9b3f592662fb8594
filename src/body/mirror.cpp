#include "body/mirror.hpp"

#include "anim/world_turn.hpp"

namespace animspec {

Pose mirrored(const Body& body, const Pose& pose) {
    const Skeleton& skeleton = body.skeleton();
    const Vec3 right = body.space.right();
    const PoseView original(skeleton, pose);
    const PoseView rest(skeleton, skeleton.rest_pose());
    Pose result = skeleton.rest_pose();
    PoseEditor editor(skeleton, result);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex twin = body.twin(bone);
        Transform local = result[bone];
        local.scale = local.scale.cwiseProduct(scale_ratio(pose[twin].scale, skeleton[twin].rest.scale));
        const Vec3 offset =
            rest.parent_world(twin).linear * (pose[twin].translation - skeleton[twin].rest.translation);
        if (!offset.isZero(0))
            local.translation += rest.parent_world(bone).vector_to_local(reflected(offset, right));
        editor.set_local(bone, local);
        Quat turn = turn_from_rest(original, twin);
        turn.vec() = -reflected(turn.vec(), right);
        editor.set_world_rotation(bone, turn * skeleton.rest_world()[bone].rotation);
    }
    return result;
}

}  // namespace animspec
