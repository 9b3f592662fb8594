#include <algorithm>
#include "base/lists.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

/// The child of `ancestor` that carries `bone`, or `kNoBone`.
BoneIndex child_toward(const Skeleton& skeleton, BoneIndex ancestor, BoneIndex bone) {
    while (bone != kNoBone && skeleton.parent(bone) != ancestor) bone = skeleton.parent(bone);
    return bone;
}

void share_twist(const Program& program, const Twist& twist, Clip& clip) {
    const Skeleton& skeleton = program.skeleton();
    const Quat& neutral = program.neutral().pose[twist.source].rotation;
    const BoneIndex carried = child_toward(skeleton, twist.target, twist.source);
    PoseEditor pose(skeleton, clip);
    double angle = 0;
    for (const Moment moment : clip.moments()) {
        pose.go_to(moment);
        // Counted on past half a turn, or the target would jump there.
        angle += wrap_angle(
            twist_angle(neutral.conjugate() * pose.local(twist.source).rotation, twist.source_axis) - angle);
        const WorldTransform before = pose.world(carried);
        pose.set_local_rotation(twist.target, pose.local(twist.target).rotation *
                                                  turn_about(twist.target_axis, twist.influence * angle));
        if (carried == kNoBone) continue;
        // A forearm that takes its hand's twist must not pass it on to the hand again.
        pose.set_world_rotation(carried, before.rotation);
        pose.move(carried, before.position - pose.position(carried));
    }
}

void share_twists(const Program& program, Take& take) {
    for (const Twist& twist : program.rigging.twists) share_twist(program, twist, take.clip);
}

}  // namespace

Pass twists_pass(Binder& binder) {
    return binder.program.rigging.twists.empty() ? Pass() : share_twists;
}

/// A source has turned its twist bones already, so they take a share of only what came after it.
Pass twist_bones_pass(Binder& binder) {
    std::vector<TwistBone> free = binder.body.twist_bones;
    std::erase_if(free, [&binder](const TwistBone& twist) {
        const auto moves_it = [&](const Overlay& overlay) { return contains(overlay.bones, twist.bone); };
        return binder.program.named.has_any(twist.bone) || std::ranges::any_of(binder.overlays, moves_it) ||
               std::ranges::count(binder.program.rigging.twists, twist.bone, &Twist::target) > 0;
    });
    if (free.empty()) return {};
    return [free](const Program& program, Baked& baked) {
        const Skeleton& skeleton = program.skeleton();
        PoseEditor pose(skeleton, baked.clip);
        for (const Moment moment : baked.clip.moments()) {
            pose.go_to(moment);
            for (const TwistBone& twist : free) {
                const double shared =
                    baked.unposed ? twist_share(twist, {skeleton, *baked.unposed, moment}) : 0;
                turn_twist_bone(twist, twist_share(twist, pose) - shared, pose);
            }
        }
    };
}

}  // namespace animspec
