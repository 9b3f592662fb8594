#include "bodies.hpp"
#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a creature's legs are placed from front to back, with names or without") {
    const std::vector<std::vector<std::string>> layouts = {
        {"front", "back"}, {"front", "mid", "back"}, {"front", "mid_front", "mid_back", "back"}};
    for (const auto& places : layouts) {
        const Model model = scrambled_model(creature_joints(places), {places.size(), 180});
        for (const Body& rig : {recognise_body(model), recognise_body(without_names(model))}) {
            REQUIRE(rig.legs.size() == 2 * places.size());
            for (std::size_t i = 0; i < rig.legs.size(); ++i) {
                const std::string side = i % 2 == 0 ? "_L" : "_R";
                CHECK(rig.legs[i].name == places[i / 2] + side);
                CHECK(model.skeleton.label(rig.legs[i].lower) == "leg_" + places[i / 2] + "_lower" + side);
                CHECK(rig.twin(rig.legs[i].end) == rig.legs[i ^ 1U].end);
                CHECK_FALSE(rig.roles[rig.legs[i].upper]);
            }
            CHECK(model.skeleton.label(rig.bone(Part::Hips)) == "hips");
            CHECK(model.skeleton.label(rig.bone(Part::Head)) == "head");
            CHECK(rig.space.forward == -Vec3::UnitZ());
            CHECK_THAT(rig.hip_height, near(0.47, 1e-9));
        }
    }
}

TEST_CASE("arms are legs only when they hold up a level body") {
    Joints joints = creature_joints({"front", "back"});
    for (Joint& joint : joints) {
        for (std::string* name : {&joint.name, &joint.parent}) {
            if (name->starts_with("leg_front")) name->replace(0, 9, "arm");
            if (name->starts_with("foot_front")) name->replace(0, 10, "hand");
        }
    }
    const Body fox = rig_of(joints);
    REQUIRE(fox.legs.size() == 4);
    CHECK(fox.skeleton().label(fox.legs[0].end) == "hand_L");
    CHECK(holder(fox, "UpperArmL") == "none");

    Joints ape = humanoid_joints({}, {90});
    for (const char* hand : {"mixamorig:LeftHand", "mixamorig:RightHand"})
        joint_named(ape, hand).position.y() = 0.05;
    CHECK(rig_of(ape).legs.size() == 2);
    CHECK(recognise_body(without_names(scrambled_model(ape))).legs.size() == 2);
}

TEST_CASE("short unnamed legs are not passed over for long arms") {
    HumanoidNames names;
    names.leg = "*UpLeg,*Leg";
    Joints joints = humanoid_joints(names, {90});
    for (const char* hand : {"mixamorig:LeftHand", "mixamorig:RightHand"})
        joint_named(joints, hand).position.y() = 0.2;
    joints.push_back({"floor", "", {0, 0, 0}});
    const Model model = scrambled_model(joints);
    const Body rig = recognise_body(without_names(model));
    REQUIRE(rig.legs.size() == 2);
    CHECK(model.skeleton.label(rig.legs[0].upper) == "mixamorig:LeftUpLeg");
}

TEST_CASE("the sole and the ground come from the foot's vertices, and only those are read") {
    Model model = scrambled_humanoid();
    const Body bare = recognise_body(model);
    CHECK_THAT(bare.ground, near(0.02, 1e-9));
    CHECK((bare.legs[0].sole.ball - Vec3(0.1, 0.02, 0.14)).norm() < 1e-9);
    CHECK(bare.legs[0].sole.heel.z() < 0);
    CHECK(bare.legs[0].sole.toe_tip.z() > 0.14);

    model.own_vertices = [&](BoneIndex bone, std::size_t) {
        const Part part = bare.roles[bone].value().part;
        CHECK((part == Part::Foot || part == Part::Toe));
        const double x = bare.skeleton().rest_position(bone).x();
        return std::vector<Vec3>{{x - 0.04, -0.01, -0.06}, {x + 0.04, 0, 0.2}, {x, 0.25, -0.09}};
    };
    const Body rig = recognise_body(model);
    CHECK_THAT(rig.hip_height, near(0.96, 1e-9));
    CHECK((rig.legs[1].sole.heel - Vec3(-0.1, -0.01, -0.06)).norm() < 1e-9);
    CHECK((rig.legs[1].sole.toe_tip - Vec3(-0.1, -0.01, 0.2)).norm() < 1e-9);
    CHECK_THAT(rig.legs[1].sole.half_width, near(0.04, 1e-9));
}

TEST_CASE("a leg of one bone ends where its vertices do") {
    Model model = scrambled_model({{"root", "", {0, 0, 0}},
                                   {"leg-left", "root", {0.1, 0.2, 0}},
                                   {"leg-right", "root", {-0.1, 0.2, 0}}});
    const Skeleton skeleton = model.skeleton;
    model.own_vertices = [&](BoneIndex bone, std::size_t) {
        return std::vector<Vec3>{skeleton.rest_position(bone) - Vec3(0, 0.2, 0)};
    };
    const Body rig = recognise_body(model);
    REQUIRE(rig.legs.size() == 2);
    CHECK(rig.legs[0].lower == kNoBone);
    CHECK((rig.legs[0].ankle - Vec3(0.1, 0, 0)).norm() < 1e-9);
    CHECK_THAT(rig.hip_height, near(0.2, 1e-9));
}

TEST_CASE("a boxy leg's tip is not under the ground") {
    std::vector<Bone> bones(1);
    bones[0].rest.translation = {0, 0.2, 0};
    Model model;
    model.skeleton = Skeleton(bones);
    model.own_vertices = [](BoneIndex, std::size_t) {
        return std::vector<Vec3>{{0, 0.2, -0.04}, {0, 0, -0.04}, {0, 0, 0.1}};
    };
    CHECK_THAT(recognise_body(model).tip(0).value().y(), near(0, 1e-9));
}

}  // namespace animspec::test
