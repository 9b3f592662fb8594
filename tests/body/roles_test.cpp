#include "bodies.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

std::vector<HumanoidNames> naming_schemes() {
    std::vector<HumanoidNames> schemes = {
        {"pelvis", "spine_01,spine_02,spine_03,spine_04,spine_05", "neck_01,neck_02", "head",
         "clavicle_*,upperarm_*,lowerarm_*,hand_*", "thigh_*,calf_*,foot_*,ball_*", "l", "r", ""},
        {"C_Hips", "C_Spine,C_Chest,C_UpperChest", "C_Neck", "C_Head",
         "*_Shoulder,*_UpperArm,*_LowerArm,*_Hand", "*_UpperLeg,*_LowerLeg,*_Foot,*_ToeBase", "L", "R",
         "J_Bip_"},
        {"Hips", "Spine,Chest", "Neck", "Head", "* shoulder,* arm,* elbow,* wrist",
         "* leg,* knee,* ankle,* toe", "Left", "Right", ""},
        {"spine", "spine.001,spine.002,spine.003", "spine.004,spine.005", "spine.006",
         "shoulder.*,upper_arm.*,forearm.*,hand.*", "thigh.*,shin.*,foot.*,toe.*", "L", "R", "DEF-"},
        {"Pelvis", "Spine,Spine1", "Neck", "Head,HeadNub", "* Clavicle,* UpperArm,* Forearm,* Hand",
         "* Thigh,* Calf,* Foot,* Toe0", "L", "R", "Bip01 "},
        {"Hip", "Waist,Spine01,Spine02", "NeckTwist01,NeckTwist02", "Head",
         "*_Clavicle,*_Upperarm,*_Forearm,*_Hand", "*_Thigh,*_Calf,*_Foot,*_ToeBase", "L", "R", "CC_Base_"},
        {"hip", "abdomenLower,abdomenUpper,chestLower,chestUpper", "neckLower,neckUpper", "head",
         "*Collar,*ShldrBend,*ForearmBend,*Hand", "*ThighBend,*Shin,*Foot,*Toe", "l", "r", ""},
        {"root", "lowerback,upperback,thorax", "lowerneck,upperneck", "head",
         "*clavicle,*humerus,*radius,*wrist", "*femur,*tibia,*foot,*toes", "l", "r", ""},
        {"pelvis", "spine1,spine2,spine3", "neck", "head", "*_collar,*_shoulder,*_elbow,*_wrist",
         "*_hip,*_knee,*_ankle,*_foot", "left", "right", ""},
        {"hips", "spine", "", "head", ",arm_upper_*,arm_lower_*,hand_*", "leg_upper_*,leg_lower_*,foot_*",
         "L", "R", ""},
        {"torso_1", "torso_2,torso_3", "neck_1", "neck_2_x", ",arm_joint_*_1,arm_joint_*_2,arm_joint_*_3",
         "leg_joint_*_1,leg_joint_*_2,leg_joint_*_3,leg_joint_*_5", "L", "R", ""},
        {"Becken", "Bauch,Brust", "Hals", "Kopf", "Schulter_*,Oberarm_*,Unterarm_*,Hand_*",
         "Schenkel_*,Wade_*,Fuss_*,Zeh_*", "L", "R", ""},
    };
    for (const char* prefix : {"", "mixamorig:", "mixamorig1_", "Armature|", "Character1_", "OldKing_"})
        schemes.emplace_back().prefix = prefix;
    return schemes;
}

void check_scheme_roles(const Body& rig, const HumanoidNames& names) {
    const auto first = [&](const std::string& list) { return list.empty() ? "none" : names.list(list)[0]; };
    CHECK(holder(rig, "Hips") == first(names.hips));
    CHECK(holder(rig, "Spine") == first(names.spine));
    CHECK(holder(rig, "Neck") == first(names.neck));
    CHECK(holder(rig, "Head") == first(names.head));
    for (const Side side : {Side::Left, Side::Right}) {
        auto limbs = names.list(names.arm + "," + names.leg, side);
        limbs.resize(8);
        for (int i = 0; i < 8; ++i) {
            const Role role{static_cast<Part>(static_cast<int>(Part::Shoulder) + i), side};
            CHECK(holder(rig, standard_name(role)) == (limbs[i].empty() ? "none" : limbs[i]));
        }
    }
}

}  // namespace

TEST_CASE("every naming scheme gives the same roles and the true facing") {
    std::uint64_t seed = 0;
    for (const HumanoidNames& names : naming_schemes()) {
        for (const double drop : {0.0, 45.0, 85.0}) {
            INFO(names.prefix << names.arm << ", arms dropped " << drop);
            ++seed;
            const Scramble scramble{seed, 90.0 * static_cast<double>(seed), seed % 2 == 0 ? 0.01 : 100};
            const Body rig = rig_of(humanoid_joints(names, {drop}), scramble);
            check_scheme_roles(rig, names);
            CHECK((rig.space.forward - scramble.forward()).norm() < 1e-9);
            CHECK(rig.legs.size() == 2);
        }
    }
}

TEST_CASE("shape alone gives the roles that names would") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        HumanoidNames names;
        if (seed % 3 == 0) names.head = "Head,HeadTop_End";
        if (seed % 4 == 0) names.arm = ",*Arm,*ForeArm,*Hand";
        if (seed % 5 == 0) names.leg = "*UpLeg,*Leg,*Foot";
        Joints joints = humanoid_joints(names, {seed % 2 == 0 ? 0.0 : 50.0, 0, 0.02});
        if (seed % 2 == 0) add_mixamo_digits(joints);
        const Model model = scrambled_model(joints, {seed, 37.0 * static_cast<double>(seed)});
        const Body named = recognise_body(model);
        const Body unnamed = recognise_body(without_names(model));
        INFO("seed " << seed);
        CHECK(unnamed.bones_by_role == named.bones_by_role);
        CHECK((unnamed.space.forward - named.space.forward).norm() < 1e-9);
    }
}

TEST_CASE("twist, control and prop bones take no role") {
    const HumanoidNames names = naming_schemes()[0];
    Joints joints = humanoid_joints(names);
    insert_above(joints, "lowerarm_l", "upperarm_twist_01_l");
    insert_above(joints, "foot_r", "calfRoll_r");
    insert_above(joints, "thigh_l", "LHipJoint", 0);
    joints.insert(joints.begin(), {{"root", "", {0, 0, 0}},
                                   {"ik_foot_l", "root", {0.1, 0.08, 0}},
                                   {"ik_hand_r", "root", {-0.7, 1.45, 0}},
                                   {"arm_pad_l", "root", {0.3, 1.5, 0}},
                                   {"head_target", "root", {0, 1.6, 1}}});
    joint_named(joints, "pelvis").parent = "root";
    joints.push_back({"index_metacarpal_l", "hand_l", {0.77, 1.45, 0.02}});
    joints.push_back({"index_01_l", "index_metacarpal_l", {0.84, 1.45, 0.02}});
    joints.push_back({"eye_lid_l", "head", {0.03, 1.68, 0.08}});
    joints.push_back({"eye_l", "head", {0.03, 1.67, 0.08}});
    const Body rig = rig_of(joints);
    check_scheme_roles(rig, names);
    CHECK(holder(rig, "Root") == "root");
    CHECK(holder(rig, "Index1L") == "index_01_l");
    CHECK(holder(rig, "EyeL") == "eye_l");
    CHECK(holder(rig, "Chest") == "spine_03");
    CHECK(holder(rig, "UpperChest") == "spine_05");
}

TEST_CASE("Rigify's deforming bones win over their copies and segments") {
    const HumanoidNames names = naming_schemes()[3];
    HumanoidNames originals = names;
    originals.prefix = "ORG-";
    Joints joints = humanoid_joints(originals);
    for (const Joint& joint : humanoid_joints(names)) joints.push_back(joint);
    insert_above(joints, "DEF-shin.L", "DEF-thigh.L.001");
    insert_above(joints, "DEF-hand.R", "DEF-forearm.R.001");
    joints.push_back({"DEF-pelvis.L", "DEF-spine", {0, 0.95, 0}});
    check_scheme_roles(rig_of(joints), names);
}

TEST_CASE("a Biped's spine role does not carry the thighs") {
    Joints joints = humanoid_joints(naming_schemes()[4]);
    for (const std::string side : {"Bip01 L", "Bip01 R"}) {
        joint_named(joints, side + " Thigh").parent = "Bip01 Spine";
        joint_named(joints, side + " Clavicle").parent = "Bip01 Neck";
    }
    add_digits(joints, "Bip01 L Hand", Vec3::UnitZ(), [](int digit, int segment) {
        return "Bip01 L Finger" + std::to_string(digit) + (segment == 0 ? "" : std::to_string(segment));
    });
    const Body rig = rig_of(joints);
    CHECK(holder(rig, "Hips") == "Bip01 Pelvis");
    CHECK(holder(rig, "Spine") == "Bip01 Spine");
    CHECK_FALSE(rig.skeleton().carries(rig.bone(Part::Spine), rig.legs[0].upper));
    CHECK(holder(rig, "Neck") == "Bip01 Neck");
    CHECK(holder(rig, "Thumb1L") == "Bip01 L Finger0");
    CHECK(holder(rig, "Ring3L") == "Bip01 L Finger32");
}

TEST_CASE("feet that hang from the root still belong to their legs") {
    Joints joints = humanoid_joints();
    for (const char* foot : {"mixamorig:LeftFoot", "mixamorig:RightFoot"})
        joint_named(joints, foot).parent = "";
    const Body rig = rig_of(joints);
    check_scheme_roles(rig, {});
    CHECK((rig.tip(rig.legs[0].lower).value() - Vec3(0.1, 0.08, 0)).norm() < 1e-9);
}

TEST_CASE("overrides beat declared roles, which beat names") {
    Model model = scrambled_humanoid();
    const Body plain = recognise_body(model);
    model.declared_roles[{Part::Spine}] = plain.bone(Part::Chest);
    CHECK(holder(recognise_body(model), "Spine") == "mixamorig:Spine1");
    CHECK(holder(recognise_body(model), "Chest") == "mixamorig:Spine2");
    const Body rig = recognise_body(model, {{{{Part::Spine}, plain.bone(Part::UpperChest)}}, -Vec3::UnitX()});
    CHECK(holder(rig, "Spine") == "mixamorig:Spine2");
    CHECK(holder(rig, "Chest") == "none");
    CHECK(rig.space.forward == -Vec3::UnitX());
}

TEST_CASE("facing snaps to an axis only within five degrees") {
    CHECK(recognise_body(scrambled_humanoid({1, 94})).space.forward == Vec3::UnitX());
    const Scramble askew{1, 97};
    CHECK((recognise_body(scrambled_humanoid(askew)).space.forward - askew.forward()).norm() < 1e-9);
    Model prop = scrambled_model({{"lid", "", {0, 1, 0}}});
    CHECK(recognise_body(prop).space.forward == Vec3::UnitZ());
    prop.declared_forward = -Vec3::UnitZ();
    CHECK(recognise_body(prop).space.forward == -Vec3::UnitZ());
}

TEST_CASE("sides named as seen from the front do not turn a rig round against its file and its toes") {
    HumanoidNames swapped;
    std::swap(swapped.left, swapped.right);
    Model model = scrambled_model(humanoid_joints(swapped));
    CHECK(recognise_body(model).space.forward == -Vec3::UnitZ());
    model.declared_forward = Vec3::UnitZ();
    CHECK(recognise_body(model).space.forward == Vec3::UnitZ());
}

TEST_CASE("an unnamed joint that moves no mesh is the crown and not the head") {
    HumanoidNames names;
    names.head = "Head,Crown";
    Joints joints = humanoid_joints(names);
    joint_named(joints, "mixamorig:Crown").position.y() = 1.65;
    Model model = scrambled_model(joints);
    const BoneIndex head = recognise_body(model).bone(Part::Head);
    model.own_vertices = [&](BoneIndex bone, std::size_t) {
        return std::vector<Vec3>(bone == head ? 1 : 0, Vec3(0, 1.7, 0));
    };
    CHECK(recognise_body(without_names(model)).bone(Part::Head) == head);
}

TEST_CASE("names may cover only part of the body") {
    HumanoidNames names;
    names.arm = "q1*q,q2*q,q3*q,*Palm";
    names.left = "L";
    names.right = "R";
    Joints joints = humanoid_joints(names, {40});
    insert_above(joints, "mixamorig:Head", "q");
    check_scheme_roles(rig_of(joints, {4, 180}), names);
}

TEST_CASE("bones with no role have twins by name or by place") {
    Joints joints = humanoid_joints();
    joints.push_back({"ear.L", "mixamorig:Head", {0.1, 1.7, 0}});
    joints.push_back({"ear.R", "mixamorig:Head", {-0.05, 1.9, 0}});
    joints.push_back({"flap1", "mixamorig:Hips", {0.2, 0.9, 0.1}});
    joints.push_back({"flap2", "mixamorig:Hips", {-0.2, 0.9, 0.1}});
    const Body rig = rig_of(joints, {3, 90});
    std::map<std::string, std::string> twins;
    for (BoneIndex bone = 0; bone < rig.skeleton().size(); ++bone) {
        twins[rig.skeleton().label(bone)] = rig.skeleton().label(rig.twin(bone));
        CHECK(rig.twin(rig.twin(bone)) == bone);
    }
    CHECK(twins["ear.L"] == "ear.R");
    CHECK(twins["flap2"] == "flap1");
    CHECK(twins["mixamorig:LeftFoot"] == "mixamorig:RightFoot");
    CHECK(twins["mixamorig:Spine"] == "mixamorig:Spine");
}

}  // namespace animspec::test
