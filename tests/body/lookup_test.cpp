#include "body/lookup.hpp"

#include "bodies.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

std::string found_label(const Body& rig, const std::string& name) {
    const BoneMatch match = find_bone(rig, name);
    return match.kind == BoneMatch::Kind::Found ? rig.skeleton().label(match.bone) : match.message;
}

}  // namespace

TEST_CASE("a role is known by its name in any scheme") {
    const std::map<std::string, std::vector<std::string>> spellings = {
        {"Hips", {"pelvis", "hips", "CC_Base_Hip", "Bip01 Pelvis"}},
        {"Spine", {"spine", "spine_01", "DEF-spine.001", "LowerBack", "abdomenLower"}},
        {"Chest", {"chest", "spine_02", "Spine1"}},
        {"UpperChest", {"upper_chest", "spine_03", "mixamorig:Spine2"}},
        {"Neck", {"neck_01", "NECK"}},
        {"ShoulderR", {"clavicle_r", "rCollar"}},
        {"UpperArmL",
         {"upper_arm_l", "arm_upper_L", "LeftArm", "mixamorig1_LeftArm", "lShldrBend", "upperarml",
          "lhumerus"}},
        {"LowerArmR", {"RightForeArm", "forearm.R", "Right elbow"}},
        {"UpperLegL", {"leg_upper_L", "LeftUpLeg", "Left leg", "left_hip", "thigh.L"}},
        {"LowerLegL", {"LeftLeg", "calf_l", "J_Bip_L_LowerLeg"}},
        {"ToeL", {"LeftToeBase", "ball_l", "Bip01 L Toe0"}},
        {"Middle2L",
         {"LeftHandMiddle2", "f_middle.02.L", "Bip01 L Finger21", "leftMiddleIntermediate", "lMid2"}},
        {"EyeR", {"eye_R", "RightEye"}},
    };
    for (const auto& [standard, names] : spellings) {
        for (const std::string& name : names) {
            INFO(name);
            CHECK(standard_name(role_named(name).value_or(Role{})) == standard);
        }
    }
}

TEST_CASE("a misspelt or foreign name is unknown, with a suggestion") {
    const Body rig = recognise_body(scrambled_humanoid());
    for (const char* name :
         {"UperArmL", "Haed", "HeadTop", "ArmTwistL", "Tail0", "Wing", "UpperArm", "HeadL", "Head2", "",
          "#99", "#x", "ik_foot_L", "leg_front_upper_L", "LeftRightArm", "Index4L", "Spine9", "LowerHandL"}) {
        INFO(name);
        CHECK(find_bone(rig, name).kind == BoneMatch::Kind::Unknown);
    }
    CHECK(find_bone(rig, "UperArmL").help == R"(did you mean "UpperArmL"?)");
    CHECK(find_bone(rig, "Haed").help == R"(did you mean "Head"?)");
    CHECK(find_bone(rig, "LeftForArm").help == R"(did you mean "mixamorig:LeftForeArm"?)");
    CHECK(find_bone(rig, "uper_arm_l").help == R"(did you mean "UpperArmL"?)");
    CHECK(find_bone(rig, "leg_uper_L").help == R"(did you mean "UpperLegL"?)");
}

TEST_CASE("bones are found by role, number, near name and place") {
    Joints joints = humanoid_joints();
    joints.push_back({"mixamorig:Tail_01", "mixamorig:Hips", {0, 0.9, -0.1}});
    const Body rig = rig_of(joints);
    CHECK(found_label(rig, "arm_upper_L") == "mixamorig:LeftArm");
    CHECK(found_label(rig, "#1") == "mixamorig:Hips");
    CHECK(found_label(rig, "tail01") == "mixamorig:Tail_01");
    CHECK(find_bone(rig, "mixamorig:Head").role == Role{Part::Head});
    CHECK(find_node(rig.skeleton(), "Head").kind == BoneMatch::Kind::Unknown);

    const Body beast = rig_of(creature_joints({"fore", "hind"}));
    CHECK(found_label(beast, "leg_front_upper_L") == "leg_fore_upper_L");
    CHECK(found_label(beast, "foot_back_R") == "foot_hind_R");
}

TEST_CASE("a missing torso role names its nearest parent") {
    HumanoidNames names;
    names.spine = "Spine";
    names.neck = "";
    const Body rig = rig_of(humanoid_joints(names));
    CHECK(find_bone(rig, "Neck").kind == BoneMatch::Kind::MissingRole);
    CHECK(find_bone(rig, "Neck").bone == rig.bone(Part::Spine));
    CHECK(find_bone(rig, "Index1L").kind == BoneMatch::Kind::MissingRole);
    CHECK(find_bone(rig, "Index1L").bone == kNoBone);
}

TEST_CASE("a joint wins over a mesh of the same name, and two joints are ambiguous") {
    std::vector<Bone> bones(3);
    for (int node = 0; node < 3; ++node) {
        bones[node].name = "lid";
        bones[node].node = node + 4;
    }
    bones[0].has_mesh = bones[1].is_joint = true;
    CHECK(find_node(Skeleton(bones), "lid").bone == 1);
    bones[2].is_joint = true;
    const BoneMatch match = find_node(Skeleton(bones), "lid");
    CHECK(match.kind == BoneMatch::Kind::Ambiguous);
    CHECK_THAT(match.help, has_text("#5") && has_text("#6"));
}

}  // namespace animspec::test
