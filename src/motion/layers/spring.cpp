#include <cmath>

#include "motion/layers/layers.hpp"
#include "motion/passes.hpp"
#include "solve/spring.hpp"

namespace animspec {
namespace {

/// However hard it is thrown, one bone trails by less than this.
constexpr double kFurthestTrail = radians(45);

/// A bone that trails behind what carries it, with all that hangs from it.
struct Follower {
    BoneIndex bone = kNoBone;
    LayerWindow window;
    Spring spring;
};

void trail_bone(const Program& program, const Follower& follower, BoneIndex bone, Clip& clip) {
    const Skeleton& skeleton = program.skeleton();
    const BoneIndex parent = skeleton.parent(bone);
    const Vec3& joint = skeleton.rest_position(bone);
    const Vec3 rest_tip = program.body->tip(bone).value_or(
        parent == kNoBone ? joint : Vec3(2 * joint - skeleton.rest_position(parent)));
    const Vec3 tip = skeleton.rest_world()[bone].point_to_local(rest_tip);
    PoseEditor pose(skeleton, clip);
    const auto tip_at = [&](Moment moment) {
        pose.go_to(moment);
        return pose.world(bone).point_to_world(tip);
    };
    std::vector<Vec3> velocities;
    velocities.reserve(clip.last_frame());
    for (int frame = 1; frame <= clip.last_frame(); ++frame) {
        const Vec3 from = tip_at({frame - 1});
        velocities.emplace_back((tip_at({frame, clip.snaps_at(frame)}) - from) * clip.fps);
    }
    const std::vector<Vec3> offsets = follower.spring.trail(velocities, clip.fps, clip.loop);
    for (const Moment moment : clip.moments()) {
        const Vec3 far_end = tip_at(moment);
        const Vec3 along = far_end - pose.position(bone);
        if (along.norm() < 1e-9) continue;
        const Vec3 turn = along.cross(offsets[moment.frame]) / along.squaredNorm();
        const double angle =
            follower.window.weight(moment.frame) * kFurthestTrail * std::tanh(turn.norm() / kFurthestTrail);
        pose.turn(bone, from_rotation_vector(angle * direction_or(turn, Vec3::Zero())));
    }
}

/// The jaw, the eyes, and the short bones that shape a face.
bool is_of_the_face(const Body& body, BoneIndex bone) {
    constexpr double kLongestInAFace = 0.05;
    const Skeleton& skeleton = body.skeleton();
    const auto is_below = [&](BoneIndex top) { return top != kNoBone && skeleton.carries(top, bone); };
    if (is_below(body.jaw) || is_below(body.bone(Part::Eye, Side::Left)) ||
        is_below(body.bone(Part::Eye, Side::Right)))
        return true;
    const BoneIndex head = body.bone(Part::Head);
    const Vec3& joint = skeleton.rest_position(bone);
    return body.jaw != kNoBone && bone != head && is_below(head) &&
           (body.tip(bone).value_or(joint) - joint).norm() < kLongestInAFace * body.scale();
}

/// Fingers are so short that a hand's least motion would flail them, and so it is with a face.
bool is_sprung(const Body& body, const Follower& follower, BoneIndex bone) {
    const BoneIndex parent = body.skeleton().parent(bone);
    const auto is_of_hand = [&body](BoneIndex other) {
        return body.roles[other] && is_finger(body.roles[other]->part);
    };
    return bone == follower.bone ||
           (body.skeleton().is_posable(bone) && !is_of_hand(bone) && !is_of_hand(parent) &&
            (!is_of_the_face(body, bone) || is_of_the_face(body, follower.bone)));
}

void apply_springs(const Program& program, const std::vector<Follower>& followers, Clip& clip) {
    for (const Follower& follower : followers) {
        for (BoneIndex bone = follower.bone; bone < program.skeleton().subtree_end(follower.bone); ++bone) {
            if (is_sprung(*program.body, follower, bone)) trail_bone(program, follower, bone, clip);
        }
    }
}

}  // namespace

Pass spring_pass(Binder& binder) {
    std::vector<Follower> followers;
    for_each_layer(binder, LayerType::Spring, [&](const LayerSpec& layer, const BoundBone& target) {
        if (target.stands_in_for) return;
        const Spring usual;
        followers.push_back(
            {target.bone,
             window_of(layer, binder.program),
             {layer.halflife.value_or(usual.halflife), layer.frequency.value_or(usual.frequency)}});
    });
    if (followers.empty()) return {};
    return [followers](const Program& program, Take& take) { apply_springs(program, followers, take.clip); };
}

}  // namespace animspec
