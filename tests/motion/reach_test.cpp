#include "body/support.hpp"
#include "support/ik.hpp"

namespace animspec::test {
namespace {

const std::string kWithTheBody = "ik_hints=dict(hands='target_position', reach='body'), ";
const std::string kWithTheArm = "ik_hints=dict(hands='target_position', reach='arm'), ";
const Vec3 kAtTheHip(0.3, 0.1, 1);
const Vec3 kOnTheFloor(0.2, 0.42, 0.15);

std::string there_and_back(const std::string& name, const Vec3& start, const Vec3& point) {
    return name + "=dict(interpolation='ease_in_out', keys=" + path_through({start, point, start}) + ")";
}

double overhang_at(const BakedSpec& take, int frame) {
    const PoseView pose(take.rig->skeleton(), take.pose(frame));
    Support support(*take.rig, take.program.ground);
    support.add_feet(pose);
    return support.overhang(centre_of_mass(take.rig->volumes(), pose)).norm();
}

double largest_jolt_of(const BakedSpec& take, std::string_view name) {
    double largest = 0;
    for (int frame = 0; frame < 60; ++frame) {
        largest = std::max(largest, distance(take.at(name, (frame + 59) % 60) + take.at(name, frame + 1),
                                             2 * take.at(name, frame)));
    }
    return largest;
}

}  // namespace

TEST_CASE("the body takes a hand beyond its arm, smoothly, in balance and on planted feet") {
    for (const Model& model : varied_humanoids()) {
        for (const Vec3& point :
             {kOnTheFloor, Vec3(0.1, 0.85, 1.2), Vec3(0.85, 0.1, 1), Vec3(-0.4, 0.5, 0.8)}) {
            const BakedSpec take(
                "loop=True, " + kWithTheBody + driving(there_and_back("ik_hand_R", kAtTheHip, point)), model);
            INFO(literal(point));
            CHECK_THAT(distance(take.at("HandR", 30), point), near(0, 0.002));
            CHECK_FALSE(take.baked.seam_was_open);
            CHECK(largest_jolt_of(take, "Head") < 0.02);
            for (int frame = 0; frame <= 60; frame += 5) {
                CHECK(take.baked.chains.at(0).frames[frame].miss < 0.002);
                CHECK(overhang_at(take, frame) < 0.02);
                for (const char* foot : {"FootL", "FootR"}) {
                    CHECK_THAT(distance(take.at(foot, frame), take.rest(foot)), near(0, 1e-4));
                    CHECK_THAT(distance(take.carried(foot, kForward, frame), kForward), near(0, 1e-6));
                }
            }
        }
    }
}

TEST_CASE("the floor takes a squat and a hinge, a far point a lean, and a shelf a shrug") {
    const auto reaching = [](const Vec3& point) {
        return BakedSpec(kWithTheBody + driving("ik_hand_R=" + path_through({point})));
    };
    const BakedSpec floor = reaching(kOnTheFloor);
    CHECK(floor.at("Hips", 30).z() < 0.7);
    CHECK(floor.carried("Hips", kUp, 30).y() > 0.5);
    CHECK(floor.at("HandR", 30).z() + 0.18 * floor.carried("HandR", kRight, 30).z() > 0);
    const BakedSpec far = reaching({0.1, 0.9, 1.2});
    CHECK(far.at("Hips", 30).y() < -0.02);
    CHECK(far.at("Hips", 30).z() > 0.88);
    CHECK(far.at("UpperArmR", 30).y() > far.at("UpperArmL", 30).y() + 0.05);
    const BakedSpec shelf = reaching(floor.rest("UpperArmR") +
                                     (distance(floor.rest("UpperArmR"), floor.rest("HandR")) + 0.05) * kUp);
    CHECK(shelf.baked.chains.at(0).frames[30].miss < 0.002);
    CHECK(shelf.at("UpperArmR", 30).z() > shelf.rest("UpperArmR").z() + 0.05);
}

TEST_CASE("the body keeps still if the arm reaches, or if it is not asked") {
    const std::string close = driving(there_and_back("ik_hand_R", kAtTheHip, {0.2, 0.4, 1.3}));
    CHECK(BakedSpec(kWithTheBody + close).poses == BakedSpec(kWithTheArm + close).poses);
    const std::string far = driving(there_and_back("ik_hand_R", kAtTheHip, kOnTheFloor));
    for (const std::string& hints : {kWithTheArm, std::string("ik_hints=dict(hands='target_position'), ")}) {
        const BakedSpec take(hints + far);
        CHECK_THAT(distance(take.at("Head", 30), take.rest("Head")), near(0, 1e-9));
    }
    CHECK(BakedSpec("ik_hints=dict(reach='body')").diagnostics.has(Code::KeyNotUsed));
}

TEST_CASE("two hands reach at once, also when one rides on the other") {
    const std::string right = there_and_back("ik_hand_R", kAtTheHip, {0.17, 0.45, 0.3});
    for (const std::string& left :
         {there_and_back("ik_hand_L", {-0.3, 0.1, 1}, {-0.17, 0.45, 0.3}),
          std::string("ik_hand_L=dict(relative_to='HandR', keys=[dict(frame=0, location=[-0.3, 0, 0])])")}) {
        const BakedSpec take(kWithTheBody + driving(std::string(right).append(", ").append(left)));
        for (const ChainRecord& chain : take.baked.chains) CHECK(chain.frames[30].miss < 0.003);
    }
}

TEST_CASE("a hand reaches a target that rides on its own knee, as its weight rises") {
    const BakedSpec take(kWithTheBody +
                         driving("ik_hand_R=dict(relative_to='LowerLegR', keys=[dict(frame=0, "
                                 "location=[0, 0.1, 0], ikfk=0), dict(frame=30, location=[0, 0.1, 0])])"));
    CHECK_THAT(distance(take.at("Head", 0), take.rest("Head")), near(0, 1e-9));
    CHECK_THAT(distance(take.at("HandR", 45), take.at("LowerLegR", 45)), near(0.1, 0.002));
}

TEST_CASE("a target that nothing reaches leaves the body in balance, whatever holds its feet") {
    for (const std::string& feet :
         {std::string("ik_hints=dict(reach='body', feet='ground_contact', hands='target_position'), "),
          kLimbs + "ik_hints=dict(reach='body'), "}) {
        const BakedSpec take(feet + driving("ik_hand_R=" + path_through({{0.5, 3, 1}}),
                                            "{'Hips': dict(location=[0, 0, -0.1])}"));
        CHECK(take.at("Head", 30).y() > 0.3);
        CHECK(overhang_at(take, 30) < 0.03);
        CHECK_THAT(distance(take.at("FootL", 30), take.rest("FootL")), near(0, 1e-4));
    }
}

}  // namespace animspec::test
