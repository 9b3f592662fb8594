// Bones that could pass for a head or an arm when names do not tell.
#include "bodies.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

/// With its names taken away, the rig must give a role to the bone that had this name.
void check_nameless_role(const Joints& joints, const std::string& role, const std::string& name) {
    const Model model = scrambled_model(joints, {});
    const BoneIndex bone = role_bone(recognise_body(without_names(model)), role);
    REQUIRE(bone != kNoBone);
    CHECK(model.skeleton[bone].name == name);
}

}  // namespace

TEST_CASE("braids longer than the arms are not arms") {
    Joints joints = humanoid_joints({}, {});
    add_mixamo_digits(joints);
    for (const double x : {-0.1, 0.1}) {
        std::string parent = "mixamorig:Head";
        for (int link = 0; link < 4; ++link) {
            const std::string name = "braid" + std::to_string(joints.size());
            joints.push_back({name, parent, {x, 1.75 - 0.33 * link, -0.15}});
            parent = name;
        }
    }
    check_nameless_role(joints, "HandL", "mixamorig:LeftHand");
    check_nameless_role(joints, "Head", "mixamorig:Head");
}

TEST_CASE("the holder of a face's bones is not the head") {
    Joints joints = humanoid_joints({}, {});
    const Vec3 head = joint_named(joints, "mixamorig:Head").position;
    joints.push_back({"face", "mixamorig:Head", head});
    joints.push_back({"jaw", "face", head + Vec3(0, 0, 0.04)});
    joints.push_back({"nose", "face", head + Vec3(0, 0.06, 0.1)});
    check_nameless_role(joints, "Head", "mixamorig:Head");
}

TEST_CASE("the last of two neck bones is the head when none is called so") {
    HumanoidNames names;
    names.neck = "neck_joint_1";
    names.head = "neck_joint_2";
    const Body rig = rig_of(humanoid_joints(names, {}));
    CHECK(holder(rig, "Neck") == "mixamorig:neck_joint_1");
    CHECK(holder(rig, "Head") == "mixamorig:neck_joint_2");
}

TEST_CASE("wings swept up and back do not turn a nameless creature round") {
    Joints joints = creature_joints({"front", "back"});
    for (const double x : {-1.0, 1.0}) {
        const std::string wing = x > 0 ? "wing_L" : "wing_R";
        joints.push_back({wing, "chest", {0.1 * x, 0.6, 0.3}});
        joints.push_back({wing + "_outer", wing, {x, 1.2, -0.3}});
    }
    check_nameless_role(joints, "Head", "head");
}

}  // namespace animspec::test
