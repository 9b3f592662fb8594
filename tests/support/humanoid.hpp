// Mesh-less skeletons for tests, with random bone axes so that nothing can rely on them.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "body/model.hpp"
#include "support/dice.hpp"

namespace animspec::test {

/// A joint of a character that faces +Z, so that its left is +X. Its parent is listed before it.
struct Joint {
    std::string name;
    std::string parent;
    Vec3 position = Vec3::Zero();
};

using Joints = std::vector<Joint>;

struct Scramble {
    std::uint64_t seed = 1;
    double heading_deg = 0;
    double armature_scale = 1;  ///< Joints keep their world positions.
    bool mirrored = false;      ///< The armature swaps the character's left and right.

    Quat heading() const { return turn_about(Vec3::UnitY(), radians(heading_deg)); }
    Vec3 forward() const { return heading() * Vec3::UnitZ(); }
};

/// The joints under a node called "Armature". Joint `i` is node `i + 1`.
inline Model scrambled_model(const Joints& joints, const Scramble& scramble = {}) {
    Dice dice(scramble.seed);
    const Vec3 mirror(scramble.mirrored ? -1 : 1, 1, 1);
    std::vector<Bone> bones(1);
    bones[0].name = "Armature";
    bones[0].rest = {dice.rotation(), Vec3::Zero(), scramble.armature_scale * mirror};
    WorldPose world{WorldTransform{} * bones[0].rest};
    std::vector<int> parents{-1};
    std::map<std::string, int> nodes{{"", 0}};
    for (const Joint& joint : joints) {
        const int parent = nodes.at(joint.parent);
        Bone& bone = bones.emplace_back();
        bone.name = joint.name;
        bone.node = nodes[joint.name] = static_cast<int>(parents.size());
        bone.is_joint = true;
        bone.rest.rotation = dice.rotation();
        bone.rest.translation =
            world[parent].point_to_local(scramble.heading() * joint.position.cwiseProduct(mirror));
        world.push_back(world[parent] * bone.rest);
        parents.push_back(parent);
    }
    std::vector<Bone> ordered;
    std::map<int, BoneIndex> indices{{-1, kNoBone}};
    for (const int node : depth_first_order(parents)) {
        indices[node] = static_cast<BoneIndex>(ordered.size());
        ordered.push_back(bones[node]);
        ordered.back().parent = indices.at(parents[node]);
    }
    Model model;
    model.skeleton = Skeleton(std::move(ordered));
    return model;
}

/// A scheme's names, separated by commas. `*` stands for the side, and an empty name leaves a bone out.
struct HumanoidNames {
    std::string hips = "Hips";
    std::string spine = "Spine,Spine1,Spine2";  ///< Any number.
    std::string neck = "Neck";                  ///< Any number.
    std::string head = "Head";
    std::string arm = "*Shoulder,*Arm,*ForeArm,*Hand";
    std::string leg = "*UpLeg,*Leg,*Foot,*ToeBase";
    std::string left = "Left";
    std::string right = "Right";
    std::string prefix = "mixamorig:";

    std::vector<std::string> list(const std::string& names, Side side = Side::Centre) const {
        std::vector<std::string> result;
        std::istringstream stream(names);
        for (std::string name; std::getline(stream, name, ',');) {
            if (const std::size_t star = name.find('*'); star != std::string::npos)
                name.replace(star, 1, side == Side::Left ? left : right);
            result.push_back(name.empty() ? name : prefix + name);
        }
        return result;
    }
};

/// The default is a T-pose with dead straight limbs.
struct HumanoidRest {
    double arm_drop_deg = 0;  ///< 45 is an A-pose, and 90 hangs.
    double elbow_deg = 0;
    double knee_forward = 0;  ///< Metres.
};

/// A body with its hips at 0.95 m, ankles at 0.08 m and toes at 0.02 m.
inline Joints humanoid_joints(const HumanoidNames& names = {}, const HumanoidRest& rest = {}) {
    Joints joints;
    const auto add_line = [&](std::string parent, const std::vector<std::string>& line, const auto& place) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i].empty()) continue;
            joints.push_back(
                {line[i], parent, place(i, static_cast<double>(i) / static_cast<double>(line.size()))});
            parent = line[i];
        }
        return parent;
    };
    const auto rising = [](double from, double to) {
        return [=](std::size_t, double t) { return Vec3(0, from + t * (to - from), 0); };
    };
    const std::string hips = add_line("", names.list(names.hips), rising(0.95, 0.95));
    const std::string chest = add_line(hips, names.list(names.spine), rising(1.08, 1.48));
    add_line(add_line(chest, names.list(names.neck), rising(1.5, 1.6)), names.list(names.head),
             rising(1.6, 2));
    for (const Side side : {Side::Left, Side::Right}) {
        const double x = side == Side::Left ? 1 : -1;
        const Vec3 out(x * std::cos(radians(rest.arm_drop_deg)), -std::sin(radians(rest.arm_drop_deg)), 0);
        const Vec3 shoulder(0.2 * x, 1.45, 0);
        const Vec3 elbow = shoulder + 0.28 * out;
        const Vec3 forearm =
            std::cos(radians(rest.elbow_deg)) * out + std::sin(radians(rest.elbow_deg)) * Vec3::UnitZ();
        const Vec3 arm[] = {{0.05 * x, 1.44, 0}, shoulder, elbow, elbow + 0.26 * forearm};
        const Vec3 leg[] = {
            {0.1 * x, 0.92, 0}, {0.1 * x, 0.5, rest.knee_forward}, {0.1 * x, 0.08, 0}, {0.1 * x, 0.02, 0.14}};
        add_line(chest, names.list(names.arm, side), [&](std::size_t i, double) { return arm[i]; });
        add_line(hips, names.list(names.leg, side), [&](std::size_t i, double) { return leg[i]; });
    }
    return joints;
}

/// A humanoid with Mixamo's names.
inline Model scrambled_humanoid(const Scramble& scramble = {}, const HumanoidRest& rest = {}) {
    return scrambled_model(humanoid_joints({}, rest), scramble);
}

}  // namespace animspec::test
