#include "body/builtin.hpp"

#include <algorithm>
#include <cmath>

#include "anim/kinematics.hpp"
#include "support/catch.hpp"

namespace animspec {
namespace {

/// A built-in rig whose bones are asked for by name.
struct NamedFigure {
    explicit NamedFigure(std::string_view name) : rig(builtin_rig(name).value()) {}

    BoneIndex bone(const std::string& name) const {
        const std::vector<Bone>& bones = rig.skeleton.bones();
        const auto found =
            std::find_if(bones.begin(), bones.end(), [&](const Bone& b) { return b.name == name; });
        REQUIRE(found != bones.end());
        return static_cast<BoneIndex>(found - bones.begin());
    }

    Vec3 head(const std::string& name) const { return rig.skeleton.rest_position(bone(name)); }

    /// The tail of `name`, once `turned` has turned about its own axes.
    Vec3 tail(const std::string& name, const std::string& turned = {},
              const Quat& turn = Quat::Identity()) const {
        Pose pose = rig.skeleton.rest_pose();
        if (!turned.empty()) pose[bone(turned)].rotation *= turn;
        return world_pose(rig.skeleton, pose)[bone(name)].point_to_world(
            rig.skeleton[bone(name)].tail.value());
    }

    Mannequin rig;
};

Vec3 across_the_midline(const Vec3& point) {
    return {-point.x(), point.y(), point.z()};
}

void check_animal_leg(const NamedFigure& animal, const std::string& place) {
    CAPTURE(place);
    const std::string upper = "leg_" + place + "_upper_L";
    const std::string lower = "leg_" + place + "_lower_L";
    const Vec3 hip = animal.head(upper);
    const Vec3 tip = animal.tail(lower);
    CHECK(animal.rig.skeleton.children(animal.bone(lower)).empty());
    CHECK_THAT(tip.y(), test::near(0, 1e-12));
    CHECK((animal.head(lower) - hip).norm() + (tip - animal.head(lower)).norm() > 1.08 * (tip - hip).norm());
    CHECK((animal.tail(lower, lower, turn_about(Vec3::UnitX(), 0.2)) - hip).norm() <
          (tip - hip).norm() - 0.005);

    const auto turn = [](double side) {
        return turn_about(Vec3::UnitZ(), 0.3 * side) * turn_about(Vec3::UnitY(), 0.4 * side) *
               turn_about(Vec3::UnitX(), 0.5);
    };
    for (const char* part : {"_upper_", "_lower_"}) {
        std::string turned = "leg_" + place;
        turned += part;
        const Vec3 left = animal.tail(lower, turned + "L", turn(1));
        const Vec3 right = animal.tail("leg_" + place + "_lower_R", turned + "R", turn(-1));
        CHECK((across_the_midline(left) - right).norm() < 1e-12);
    }
}

TEST_CASE("every built-in rig is listed, and no other name is one") {
    CHECK(builtin_rig_names() ==
          std::vector<std::string>{"humanoid", "quadruped", "spider", "horse", "bird", "snake"});
    CHECK_FALSE(builtin_rig("octopus"));
}

TEST_CASE("the built-in humanoid stands in the standing pose") {
    const NamedFigure human("humanoid");
    CHECK(human.rig.skeleton.size() == 52);
    CHECK(human.rig.skeleton[human.bone("HandR")].node == 13);
    CHECK(human.rig.skeleton[human.bone("ToeR")].node == 21);
    CHECK((human.head("Hips") - Vec3(0, 0.95, 0)).norm() < 1e-12);
    CHECK((human.head("FootL") - Vec3(0.1, 0.08, 0)).norm() < 1e-12);
    CHECK((human.tail("Head") - Vec3(0, 1.8, 0)).norm() < 1e-12);
    const Vec3 arm(std::sin(radians(10)), -std::cos(radians(10)), 0);
    for (const char* name : {"UpperArmL", "LowerArmL", "HandL"})
        CHECK(angle_between(Vec3(human.tail(name) - human.head(name)), arm) < 1e-12);
    for (const char* name : {"UpperLegL", "LowerLegL"})
        CHECK(angle_between(Vec3(human.tail(name) - human.head(name)), Vec3(0, -1, 0)) < 1e-12);
    for (const std::string part :
         {"Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toe"})
        CHECK((across_the_midline(human.tail(part + "L")) - human.tail(part + "R")).norm() < 1e-12);
}

TEST_CASE("the built-in humanoid is 1.8 m tall, on soles that lie flat from heel to toe") {
    const NamedFigure human("humanoid");
    float top = 0;
    Eigen::AlignedBox3f soles;
    for (const Surface& surface : human.rig.surfaces) {
        for (const SkinnedVertex& vertex : surface.vertices) {
            top = std::max(top, vertex.position[1]);
            if (vertex.position[1] <= 0) soles.extend(Eigen::Vector3f(vertex.position.data()));
        }
    }
    CHECK_THAT(top, test::near(1.8, 1e-6));
    CHECK(soles.min().y() == 0);
    CHECK(soles.min().z() < -0.06);
    CHECK_THAT(soles.max().z(), test::near(human.tail("ToeL").z(), 1e-6));
}

TEST_CASE("the built-in quadruped has elbows back, knees forward and hinges on X") {
    const NamedFigure dog("quadruped");
    CHECK(dog.head("leg_front_lower_L").z() < dog.head("leg_front_upper_L").z() - 0.05);
    CHECK(dog.head("leg_back_lower_L").z() > dog.head("leg_back_upper_L").z() + 0.05);
    CHECK(dog.tail("head").z() > dog.tail("tail_04").z() + 1);
    for (const char* place : {"front", "back"}) check_animal_leg(dog, place);
    for (const char* upper : {"leg_front_upper_L", "leg_back_upper_R"})
        CHECK(dog.tail(upper, upper, turn_about(Vec3::UnitX(), 0.2)).z() > dog.tail(upper).z() + 0.02);
}

TEST_CASE("the built-in spider has high knees that +X lifts") {
    const NamedFigure spider("spider");
    for (const std::string place : {"front", "mid_front", "mid_back", "back"}) {
        check_animal_leg(spider, place);
        const std::string upper = "leg_" + place + "_upper_L";
        CHECK(spider.tail(upper).y() > spider.head("body").y() + 0.1);
        CHECK(spider.tail(upper, upper, turn_about(Vec3::UnitX(), 0.2)).y() > spider.tail(upper).y() + 0.02);
    }
}

}  // namespace
}  // namespace animspec
