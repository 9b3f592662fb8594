#pragma once

#include <algorithm>

#include "body/body.hpp"
#include "support/humanoid.hpp"

namespace animspec::test {

inline Body rig_of(const Joints& joints, const Scramble& scramble = {}) {
    return recognise_body(scrambled_model(joints, scramble));
}

inline Model without_names(Model model) {
    std::vector<Bone> bones = model.skeleton.bones();
    for (Bone& bone : bones) bone.name = bone.node % 2 == 0 ? "" : "bone_" + std::to_string(bone.node);
    model.skeleton = Skeleton(std::move(bones));
    return model;
}

inline BoneIndex role_bone(const Body& rig, const std::string& standard) {
    const Role role = role_with_standard_name(standard).value();
    return rig.bone(role.part, role.side);
}

/// The name of the bone with a role, or "none".
inline std::string holder(const Body& rig, const std::string& standard) {
    const BoneIndex bone = role_bone(rig, standard);
    return bone == kNoBone ? "none" : rig.skeleton().label(bone);
}

inline Joint& joint_named(Joints& joints, const std::string& name) {
    return *std::find_if(joints.begin(), joints.end(),
                         [&](const Joint& joint) { return joint.name == name; });
}

/// Puts a new joint between one and its parent, a fraction of the way along.
inline void insert_above(Joints& joints, const std::string& below, const std::string& name, double t = 0.5) {
    Joint& child = joint_named(joints, below);
    const Joint added{name, child.parent,
                      t * child.position + (1 - t) * joint_named(joints, child.parent).position};
    child.parent = name;
    joints.insert(joints.begin() + (&child - joints.data()), added);
}

/// Five digits of three bones on a T-posed hand, whose thumb lies toward `thumb`.
template <typename Namer>
void add_digits(Joints& joints, const std::string& hand, const Vec3& thumb, Namer name_of) {
    const Vec3 wrist = joint_named(joints, hand).position;
    const Vec3 out(wrist.x() > 0 ? 1 : -1, 0, 0);
    for (int digit = 0; digit < 5; ++digit) {
        for (int segment = 0; segment < 3; ++segment) {
            const Vec3 offset = digit == 0
                                    ? Vec3((out + thumb) * 0.025 * (segment + 1))
                                    : Vec3(out * (0.09 + 0.03 * segment) + thumb * (0.05 - 0.02 * digit));
            joints.push_back(
                {name_of(digit, segment), segment == 0 ? hand : name_of(digit, segment - 1), wrist + offset});
        }
    }
}

inline void add_mixamo_digits(Joints& joints, const Vec3& thumb = Vec3::UnitZ()) {
    const char* digits[] = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    for (const std::string hand : {"mixamorig:LeftHand", "mixamorig:RightHand"}) {
        add_digits(joints, hand, thumb, [&](int digit, int segment) {
            return hand + digits[digit] + std::to_string(segment + 1);
        });
    }
}

/// A level body with a pair of legs at each place, named as the presets name them.
inline Joints creature_joints(const std::vector<std::string>& places) {
    Joints joints = {{"hips", "", {0, 0.5, -0.4}},           {"spine", "hips", {0, 0.52, 0}},
                     {"chest", "spine", {0, 0.52, 0.4}},     {"neck", "chest", {0, 0.6, 0.55}},
                     {"head", "neck", {0, 0.75, 0.7}},       {"tail_01", "hips", {0, 0.5, -0.55}},
                     {"tail_02", "tail_01", {0, 0.45, -0.8}}};
    for (std::size_t i = places.size(); i-- > 0;) {
        const double z = 0.4 - 0.8 * static_cast<double>(i) / static_cast<double>(places.size() - 1);
        for (const double x : {-0.15, 0.15}) {
            const auto name = [&](const std::string& kind, const char* segment) {
                return kind + places[i] + segment + (x > 0 ? "_L" : "_R");
            };
            joints.push_back({name("leg_", "_upper"), z > 0 ? "chest" : "hips", {x, 0.48, z}});
            joints.push_back({name("leg_", "_lower"), name("leg_", "_upper"), {x, 0.26, z}});
            joints.push_back({name("foot_", ""), name("leg_", "_lower"), {x, 0.03, z}});
        }
    }
    return joints;
}

}  // namespace animspec::test
