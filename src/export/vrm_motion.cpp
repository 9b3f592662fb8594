#include "export/vrm_motion.hpp"

#include <algorithm>

#include <set>
#include "anim/world_turn.hpp"
#include "base/lists.hpp"
#include "body/face.hpp"
#include "body/gaze.hpp"
#include "body/t_pose.hpp"

namespace animspec {
namespace {

/// The face as expressions alone. A target that no expression stands for becomes one of its own name.
struct VrmFace {
    std::map<std::string, std::vector<Morph::Bind>> parts;  ///< The morphs that add up to each.
    Clip looks;                                             ///< The clip, with no target that is a look.
};

VrmFace vrm_face_of(const Morphs& morphs, const Clip& clip) {
    VrmFace face{{}, clip};
    std::set<std::string> target_names;
    for (const int morph : clip.morphs()) {
        const bool is_target = !morphs[morph].is_expression();
        // Its namesakes on other meshes move with it.
        if (is_target && !target_names.insert(morphs[morph].name).second) continue;
        const auto [owner, bound] =
            (is_target ? expression_of(morphs, morph) : std::nullopt).value_or(Morph::Bind{morph});
        const Morph& expression = morphs[owner];
        if (!contains(kLookNames, expression.name)) {
            face.parts[expression.name].push_back({morph, 1 / bound});
            // To a player, this is a custom expression of a VRM 0.x avatar, and a preset of a later one.
            if (expression.name == "surprised" && !expression.other_name.empty())
                face.parts[expression.other_name].push_back({morph, 1 / bound});
        } else if (is_target) {
            for (const Moment moment : clip.moments())
                face.looks.set_morph_offset(
                    owner, moment,
                    face.looks.morph_offset(owner, moment) + clip.morph_offset(morph, moment) / bound);
        }
    }
    return face;
}

/// Between the eyes, from the head.
Vec3 eyes_from_head(const Body& body, const TPose& t_pose) {
    const BoneIndex head = body.bone(Part::Head);
    const BoneIndex left = body.bone(Part::Eye, Side::Left);
    const BoneIndex right = body.bone(Part::Eye, Side::Right);
    if (head == kNoBone || left == kNoBone || right == kNoBone) return 0.06 * body.scale() * Vec3::UnitY();
    const Skeleton& skeleton = body.skeleton();
    return t_pose.facing * ((skeleton.rest_position(left) + skeleton.rest_position(right)) / 2 -
                            skeleton.rest_position(head));
}

VrmAnimationNodes vrm_nodes_of(const TPose& t_pose, const VrmFace& face, bool has_gaze) {
    VrmAnimationNodes nodes;
    std::vector<Bone> bones;
    const auto add = [&bones](BoneIndex parent, const Vec3& offset) {
        bones.push_back(
            {.parent = parent, .rest = {.translation = offset}, .node = static_cast<int>(bones.size())});
        return bones.back().node;
    };
    for (const TPose::Joint& joint : t_pose.joints) {
        const Vec3& from = joint.parent < 0 ? t_pose.origin : t_pose.joints[joint.parent].position;
        nodes.roles[joint.role] = add(joint.parent, t_pose.facing * (joint.position - from));
    }
    for (const auto& entry : face.parts) nodes.expressions[entry.first] = add(kNoBone, Vec3::Zero());
    if (has_gaze) nodes.gaze = add(kNoBone, Vec3::Zero());
    nodes.skeleton = Skeleton(std::move(bones));
    return nodes;
}

/// It goes by the world, so the root's motion and that of any bones between the joints is folded in.
void key_vrm_joints(const Body& body, const Clip& clip, const TPose& t_pose, Clip& keyed) {
    PoseView pose(body.skeleton(), clip);
    std::vector<Quat> turns(t_pose.joints.size());
    for (const Moment moment : clip.moments()) {
        pose.go_to(moment);
        for (int index = 0; index < std::ssize(turns); ++index) {
            const TPose::Joint& joint = t_pose.joints[index];
            const Quat above = joint.parent < 0 ? Quat::Identity() : turns[joint.parent];
            turns[index] = joint.bone == kNoBone ? above
                                                 : t_pose.facing * turn_from_rest(pose, joint.bone) *
                                                       (t_pose.facing * joint.turn).conjugate();
            keyed.set_rotation(index, moment, (above.conjugate() * turns[index]).normalized());
        }
        const Vec3 hips = pose.world(t_pose.joints[0].bone).point_to_world(t_pose.hips_local);
        keyed.set_local(0, moment, {turns[0].normalized(), t_pose.facing * (hips - t_pose.origin)});
    }
}

void key_vrm_expressions(const Morphs& morphs, const Clip& clip, const VrmFace& face, VrmMotion& motion) {
    for (const auto& [name, parts] : face.parts) {
        const BoneIndex node = motion.nodes.expressions.at(name);
        motion.channels.add(node, Channel::Translation);
        for (const Moment moment : clip.moments()) {
            double weight = 0;
            for (const auto [morph, share] : parts)
                weight += share * (morphs[morph].rest + clip.morph_offset(morph, moment));
            motion.clip.set_local(node, moment, {.translation = {std::clamp(weight, 0.0, 1.0), 0, 0}});
        }
    }
}

void key_vrm_gaze(const std::vector<Gaze>& gazes, VrmMotion& motion) {
    // Straight up or down, a player could no longer tell the turn to the side.
    constexpr double kSteepest = radians(88);
    const std::vector<Moment> moments = motion.clip.moments();
    for (std::size_t i = 0; i < gazes.size(); ++i) {
        motion.clip.set_rotation(
            motion.nodes.gaze, moments[i],
            turn_about(Vec3::UnitY(), std::clamp(gazes[i].left, -kPi / 2, kPi / 2)) *
                turn_about(Vec3::UnitX(), std::clamp(gazes[i].down, -kSteepest, kSteepest)));
    }
    if (!gazes.empty()) motion.channels.add(motion.nodes.gaze, Channel::Rotation);
}

}  // namespace

VrmMotion vrm_motion_of(const Body& body, const Clip& clip, const ChannelSet& named, bool key_all) {
    const TPose t_pose = t_pose_of(body);
    const VrmFace face = vrm_face_of(body.morphs(), clip);
    const std::vector<Gaze> gazes = gazes_of(body, face.looks);
    VrmMotion motion{vrm_nodes_of(t_pose, face, !gazes.empty())};
    motion.nodes.eyes = eyes_from_head(body, t_pose);
    motion.clip = Clip(motion.nodes.skeleton.rest_pose(), clip.last_frame(), clip.fps, clip.loop);
    motion.clip.add_snaps(clip.snaps());
    key_vrm_joints(body, clip, t_pose, motion.clip);
    motion.channels = moving_channels(motion.nodes.skeleton, motion.clip);
    key_vrm_expressions(body.morphs(), clip, face, motion);
    key_vrm_gaze(gazes, motion);
    for (int index = 0; index < std::ssize(t_pose.joints); ++index) {
        const BoneIndex bone = t_pose.joints[index].bone;
        if (key_all || (bone != kNoBone && named.has(bone, Channel::Rotation)))
            motion.channels.add(index, Channel::Rotation);
    }
    // glTF has no empty clips.
    if (key_all || motion.channels.empty() || named.has(t_pose.joints[0].bone, Channel::Translation))
        motion.channels.add(0, Channel::Translation);
    return motion;
}

}  // namespace animspec
