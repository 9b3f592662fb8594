// A person who is posed in world space, and then written as a BVH in any exporter's manner.
#pragma once

#include <cmath>
#include <functional>
#include <sstream>
#include <string>

#include "anim/kinematics.hpp"
#include "formats/bvh/bvh.hpp"
#include "support/catch.hpp"

namespace animspec::test {

inline BoneIndex named(const Skeleton& skeleton, const std::string& name) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].name == name) return bone;
    }
    FAIL("no bone is called " << name);
    return kNoBone;
}

/// In a T pose on y = 0, facing +Z. Without its `extremities`, it has no head and no toes.
inline Skeleton person(bool extremities = true) {
    std::vector<Bone> bones;
    const auto add = [&](const std::string& name, BoneIndex parent, const Vec3& offset) {
        bones.push_back({.name = name, .parent = parent, .rest = {.translation = offset}});
        return static_cast<BoneIndex>(bones.size()) - 1;
    };
    add("Hips", kNoBone, {0, extremities ? 0.95 : 0.89, 0});
    for (const auto& [side, x] : {std::pair<std::string, double>{"Left", 1}, {"Right", -1}}) {
        const BoneIndex shin = add(side + "Leg", add(side + "UpLeg", 0, {0.1 * x, -0.05, 0}), {0, -0.42, 0});
        const BoneIndex foot = add(side + "Foot", shin, {0, -0.42, 0});
        if (extremities) add(side + "Toe", foot, {0, -0.06, 0.14});
    }
    const BoneIndex chest = add("Chest", add("Spine", 0, {0, 0.15, 0}), {0, 0.2, 0});
    for (const auto& [side, x] : {std::pair<std::string, double>{"Left", 1}, {"Right", -1}}) {
        const BoneIndex arm = add(side + "Arm", chest, {0.18 * x, 0.12, 0});
        add(side + "Hand", add(side + "ForeArm", arm, {0.28 * x, 0, 0}), {0.25 * x, 0, 0});
    }
    if (extremities) add("Head", add("Neck", chest, {0, 0.16, 0}), {0, 0.1, 0});
    return Skeleton(std::move(bones));
}

struct Performance {
    Skeleton skeleton;
    std::vector<WorldPose> frames;

    void move_world(const Quat& turn, const Vec3& shift = Vec3::Zero()) {
        for (WorldPose& world : frames) {
            for (WorldTransform& joint : world) {
                joint.rotation = turn * joint.rotation;
                joint.position = turn * joint.position + shift;
            }
        }
    }
};

/// It rises from a crouch on flat feet and bent arms, while it slides `distance` forward.
inline Performance rising(bool extremities = true, double distance = 0) {
    constexpr int kLast = 30;
    Performance take{person(extremities), {}};
    for (int frame = 0; frame <= kLast; ++frame) {
        const double bend = radians(40) * (1 - smoothstep(1.5 * frame / kLast));
        Pose pose = take.skeleton.rest_pose();
        const auto turn = [&](const std::string& name, const Vec3& axis, double angle) {
            pose[named(take.skeleton, name)].rotation = turn_about(axis, angle);
        };
        turn("Hips", Vec3::UnitX(), bend);
        for (const auto& [side, x] : {std::pair<std::string, double>{"Left", 1}, {"Right", -1}}) {
            turn(side + "UpLeg", Vec3::UnitX(), -2 * bend);
            turn(side + "Leg", Vec3::UnitX(), 2 * bend);
            if (extremities) turn(side + "Foot", Vec3::UnitX(), -bend);
            turn(side + "Arm", Vec3::UnitZ(), -x * radians(70));
            turn(side + "ForeArm", Vec3::UnitY(), -x * 2 * bend);
        }
        const BoneIndex foot = named(take.skeleton, "LeftFoot");
        pose[0].translation +=
            take.skeleton.rest_position(foot) - world_pose(take.skeleton, pose)[foot].position;
        pose[0].translation.z() += distance * frame / kLast;
        take.frames.push_back(world_pose(take.skeleton, pose));
    }
    return take;
}

struct Manner {
    double units_per_metre = 100;
    bool all_have_positions = false;
    /// A joint's own axes in the T pose.
    std::function<Quat(BoneIndex)> axes = [](BoneIndex) { return Quat::Identity(); };
};

inline std::string as_bvh(const Performance& take, const Manner& manner = {}) {
    const Skeleton& skeleton = take.skeleton;
    const Eigen::IOFormat in_a_line(9, Eigen::DontAlignCols, " ", " ", "", "", " ");
    const auto axes = [&](BoneIndex bone) { return bone == kNoBone ? Quat::Identity() : manner.axes(bone); };
    std::ostringstream text;
    const std::function<void(BoneIndex)> declare = [&](BoneIndex bone) {
        const Vec3 offset = axes(skeleton.parent(bone)).conjugate() * skeleton[bone].rest.translation;
        text << (bone == 0 ? "ROOT " : "JOINT ") << skeleton[bone].name << "\n{\nOFFSET"
             << (manner.units_per_metre * offset).format(in_a_line) << "\nCHANNELS "
             << (bone == 0 || manner.all_have_positions ? "6 Xposition Yposition Zposition" : "3")
             << " Zrotation Xrotation Yrotation\n";
        for (const BoneIndex child : skeleton.children(bone)) declare(child);
        text << "}\n";
    };
    text << "HIERARCHY\n";
    declare(0);
    text << "MOTION\nFrames: " << take.frames.size() << "\nFrame Time: 0.1\n";
    for (const WorldPose& world : take.frames) {
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            const WorldTransform parent = bone == 0 ? WorldTransform() : world[skeleton.parent(bone)];
            const Quat inward = (parent.rotation * axes(skeleton.parent(bone))).conjugate();
            if (bone == 0 || manner.all_have_positions)
                text << (manner.units_per_metre * (inward * (world[bone].position - parent.position)))
                            .format(in_a_line);
            const Quat local = inward * world[bone].rotation * axes(bone);
            text << (degrees(1) * local.toRotationMatrix().eulerAngles(2, 0, 1)).format(in_a_line);
        }
        text << '\n';
    }
    return text.str();
}

inline Asset read_bvh(const std::string& text) {
    return bvh::read_asset(text, "take.bvh");
}

inline WorldPose world_at(const Asset& asset, double seconds) {
    return world_pose(asset.body.skeleton, sample(asset.body.skeleton, asset.clips.at(0).tracks, seconds));
}

}  // namespace animspec::test
