#include "motion/touch/places.hpp"
#include "support/catch.hpp"
#include "support/ik.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const std::string kHands = "ik_hints=dict(hands='target_position'), ";

std::string touching(const std::string& place, const std::string& more = "") {
    return "[dict(frame=0, touch='" + place + "', " + more + ")]";
}

Vec3 palm_in(const BakedSpec& take, int arm, int frame) {
    const PoseView pose(take.rig->skeleton(), take.pose(frame));
    return placement_of(pose, take.rig->arms[arm].tip_bone) * palm_of(*take.rig, arm).centre;
}

/// From the right palm to the nearest part in a region.
double gap_to(const BakedSpec& take, Region region, int frame) {
    const PoseView pose(take.rig->skeleton(), take.pose(frame));
    double gap = 1;
    for (const Solid& solid :
         solids_of(*take.rig, pose, [region](const Volume& p) { return p.region == region; }))
        gap = std::min(gap, -solid.part->hull.depth(solid.inward * palm_in(take, 1, frame)));
    return gap;
}

Vec3 prop_at(const BakedSpec& take, int frame) {
    return take.rig->space.to_character(take.baked.props.at(0).local(0, {frame}).translation);
}

double tilt_deg(const BakedSpec& take, int frame) {
    return degrees(
        angle_between(take.baked.props.at(0).local(0, {frame}).rotation * Vec3::UnitY(), Vec3::UnitY()));
}

const std::string kCup = kHands + "props=dict(cup=dict(size=[0.07, 0.07, 0.12], at=[0.2, 0.4, 1.1])), ";

TEST_CASE("a palm lies on the place that it touches, on any rig") {
    const std::pair<std::string, Region> places[] = {{"forehead", Region::Head},
                                                     {"top_of_head", Region::Head},
                                                     {"chest", Region::Trunk},
                                                     {"belly", Region::Trunk},
                                                     {"hip_R", Region::Trunk}};
    for (const Model& model : varied_humanoids()) {
        for (const auto& [place, region] : places) {
            CAPTURE(place);
            const BakedSpec take(kHands + driving("ik_hand_R=" + touching(place), "{'Spine': {'yaw': 20}}"),
                                 model);
            CHECK(gap_to(take, region, 30) > -0.005);
            CHECK(gap_to(take, region, 30) < 0.06);
        }
    }
}

TEST_CASE("a touching hand rides with its place, and a location is an offset") {
    const std::string turned = "{'Head': {'yaw': -25, 'pitch': 15}}";
    const BakedSpec still(kHands + driving("ik_hand_R=" + touching("forehead")));
    const BakedSpec moved(kHands + driving("ik_hand_R=" + touching("forehead"), turned));
    const auto beside_head = [](const BakedSpec& take) {
        return take.world("Head", 9).point_to_local(take.world("HandR", 9).position);
    };
    CHECK(distance(beside_head(still), beside_head(moved)) < 1e-6);
    const BakedSpec off(kHands + driving("ik_hand_R=" + touching("forehead", "location=[0, 0.1, 0]")));
    CHECK(distance(off.at("HandR", 9), still.at("HandR", 9) + 0.1 * kForward) < 1e-6);
}

TEST_CASE("a hand goes from one place to another with no jump") {
    const BakedSpec take(kHands + driving("ik_hand_R=[dict(frame=0, touch='hip_R'), dict(frame=30, "
                                          "touch='forehead'), dict(frame=60, location=[0.3, 0.3, 1.1])]"));
    CHECK(largest_turn(take, "HandR") < 15);
    CHECK(largest_turn(take, "UpperArmR") < 15);
}

TEST_CASE("palms meet, whether one hand names the other or both do") {
    for (const std::string& left :
         {touching("palm_R"), std::string("None"), path_through({{-0.05, 0.35, 1.2}})}) {
        const BakedSpec take(
            kHands +
            driving(
                std::string("ik_hand_R=").append(touching("palm_L")).append(", ik_hand_L=").append(left)));
        CHECK(distance(palm_in(take, 0, 30), palm_in(take, 1, 30)) < 0.06);
        CHECK(take.at("HandR", 30).y() > 0.15);
    }
}

TEST_CASE("two hands on one place lie side by side") {
    for (const std::string place : {"forehead", "top_of_head", "chest", "belly"}) {
        CAPTURE(place);
        const BakedSpec take(kHands +
                             driving("ik_hand_R=" + touching(place) + ", ik_hand_L=" + touching(place)));
        const PoseView pose(take.rig->skeleton(), take.pose(30));
        for (const Probe& probe : palm_of(*take.rig, 1).probes)
            CHECK(take.rig->space.to_character(placement_of(pose, take.bone("HandR")) * probe.at).x() > 0);
    }
}

/// A humanoid whose one joint has a box for a child, as on a rig of rigid pieces.
Model with_a_box_on(const std::string& joint, const Vec3& centre, const Vec3& half_size) {
    Joints joints = humanoid_joints();
    joints.push_back({"Box", "mixamorig:" + joint, centre});
    Model model = scrambled_model(joints);
    std::vector<Bone> bones = model.skeleton.bones();
    const auto box = std::ranges::find(bones, "Box", &Bone::name);
    box->is_joint = false;
    box->has_mesh = true;
    model.own_vertices = [=, own = box - bones.begin()](BoneIndex bone, std::size_t) {
        std::vector<Vec3> corners;
        for (int i = 0; bone == own && i < 8; ++i)
            corners.emplace_back(centre + half_size.cwiseProduct(
                                              Vec3(i % 2 == 0 ? -1 : 1, i % 4 < 2 ? -1 : 1, i < 4 ? -1 : 1)));
        return corners;
    };
    model.skeleton = Skeleton(std::move(bones));
    return model;
}

TEST_CASE("a rig of rigid pieces has a knee to touch") {
    const BakedSpec take(kHands + driving("ik_hand_R=" + touching("knee_R")),
                         with_a_box_on("RightUpLeg", {-0.1, 0.7, 0}, {0.07, 0.2, 0.07}));
    CHECK(gap_to(take, Region::Thigh, 30) < 0.06);
}

TEST_CASE("a hand touches a huge head as low down as it must") {
    const BakedSpec take(kHands + driving("ik_hand_R=" + touching("top_of_head")),
                         with_a_box_on("Head", {0, 2.2, 0}, {0.5, 0.5, 0.5}));
    CHECK(std::abs(gap_to(take, Region::Head, 30)) < 0.08);
}

TEST_CASE("a prop waits, is carried rigidly and upright, and stays where it is left") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take(kCup + driving("ik_hand_R=[dict(frame=0, ikfk=0), dict(frame=15, grab='cup'), "
                                            "dict(frame=35, location=[0.1, 0.3, 1.3]), dict(frame=45, "
                                            "release='cup'), dict(frame=60, ikfk=0)]"),
                             model);
        CHECK(distance(prop_at(take, 15), {0.2, 0.4, 1.1}) < 1e-9);
        CHECK(distance(prop_at(take, 15), take.at("HandR", 15)) < 0.16);
        for (int frame = 15; frame <= 45; ++frame) {
            CHECK(distance(prop_at(take, frame) - take.at("HandR", frame),
                           prop_at(take, 15) - take.at("HandR", 15)) < 1e-6);
            CHECK(tilt_deg(take, frame) < 1e-3);
        }
        CHECK(distance(take.at("HandR", 45), {0.1, 0.3, 1.3}) < 1e-6);
        CHECK(distance(prop_at(take, 60), prop_at(take, 45)) < 1e-9);
        CHECK(take.baked.events == std::vector<Event>{{15, "grab_cup"}, {45, "release_cup"}});
    }
}

TEST_CASE("a rotation tilts what a hand carries") {
    const BakedSpec take(
        kCup + driving("ik_hand_R=[dict(frame=0, grab='cup'), dict(frame=30, "
                       "rotation=dict(roll=70)), dict(frame=60, release='cup', location=[0.2, 0.3, 1.1])]"));
    CHECK_THAT(tilt_deg(take, 30), near(70, 1e-3));
    CHECK(tilt_deg(take, 60) < 1e-3);
}

TEST_CASE("a prop passes from hand to hand") {
    const BakedSpec take(
        kCup + driving("ik_hand_R=[dict(frame=0, grab='cup'), dict(frame=20, location=[0.1, 0.3, 1.2]), "
                       "dict(frame=32, release='cup'), dict(frame=60, ikfk=0)], "
                       "ik_hand_L=[dict(frame=0, ikfk=0), dict(frame=30, grab='cup'), "
                       "dict(frame=60, location=[-0.3, 0.3, 1.2])]"));
    CHECK(distance(prop_at(take, 30), take.at("HandL", 30)) < 0.16);
    CHECK_THAT(distance(prop_at(take, 60), take.at("HandL", 60)),
               near(distance(prop_at(take, 30), take.at("HandL", 30)), 1e-6));
    CHECK(prop_at(take, 60).x() < -0.15);
}

TEST_CASE("a second hand on a load goes along with the one that steers") {
    const std::string steering =
        "=[dict(frame=0, ikfk=0), dict(frame=15, grab='box'), dict(frame=45, release='box', location=[";
    const std::string helping =
        "=[dict(frame=0, ikfk=0), dict(frame=15, grab='box'), dict(frame=45, release='box'), dict(frame=60, "
        "ikfk=0)]";
    const std::string keys = GENERATE_COPY(
        "ik_hand_R" + steering + "0.2, 0.3, 1.35]), dict(frame=60, ikfk=0)], ik_hand_L" + helping,
        "ik_hand_L" + steering + "-0.2, 0.3, 1.35], rotation=dict(roll=10))], ik_hand_R" + helping);
    const BakedSpec take(kHands + "props=dict(box=dict(size=[0.3, 0.2, 0.2], at=[0, 0.35, 1.05])), " +
                         driving(keys));
    CHECK(prop_at(take, 45).z() > 1.2);
    CHECK(take.at("HandL", 15).x() < -0.15);
    CHECK(take.at("HandR", 15).x() > 0.15);
    for (int frame = 15; frame <= 45; ++frame) {
        for (const char* hand : {"HandL", "HandR"})
            CHECK_THAT(distance(prop_at(take, frame), take.at(hand, frame)),
                       near(distance(prop_at(take, 15), take.at(hand, 15)), 1e-3));
    }
    CHECK(distance(prop_at(take, 60), prop_at(take, 45)) < 1e-9);
    CHECK(std::max(take.largest_step("HandL"), take.largest_step("HandR")) < 0.12);
}

TEST_CASE("the body reaches a hand's way from the floor to its own chest") {
    BakedSpec take(
        kHands + "props=dict(cup=dict(size=[0.08, 0.08, 0.12], at=[0.2, 0.45, 0.06])), " +
        driving(
            "ik_hand_R=[dict(frame=0, ikfk=0), dict(frame=25, grab='cup'), dict(frame=55, touch='chest')]"));
    for (int frame = 25; frame <= 60; ++frame) {
        const PoseView pose(take.rig->skeleton(), take.pose(frame));
        CHECK(distance(pose.position(take.bone("HandR")),
                       target_point(take.program, *take.program.rigging.targets().front(), pose, {frame})) <
              0.005);
    }
}

TEST_CASE("under root motion a hand still finds a prop that stands on its spot") {
    const BakedSpec take(kHands +
                         "root_motion=dict(velocity=[0, 1, 0]), "
                         "props=dict(cup=dict(size=[0.07, 0.07, 0.12], at=[0.2, 1.4, 1.1])), " +
                         driving("ik_hand_R=[dict(frame=0, ikfk=0), dict(frame=30, grab='cup')]"));
    CHECK(distance(prop_at(take, 29), {0.2, 1.4, 1.1}) < 1e-9);
    CHECK(distance(prop_at(take, 30), take.at("HandR", 30)) < 0.16);
    CHECK(distance(prop_at(take, 60), {0.2, 2.4, 1.1}) < 1e-6);
}

const std::string kHeldCup = kHands + "props=dict(cup=dict(size=[0.07, 0.07, 0.12], held_by='HandR')), ";

TEST_CASE("a hand finds a prop on a body that a source or a gait moves") {
    Shelf shelf;
    shelf.add("away",
              "**keyed((0, {'Hips': dict(yaw=70, location=[0.5, 1, 0]), 'LowerArmL': dict(pitch=90), "
              "'UpperArmL': dict(yaw=-30)}))");
    const std::string taking =
        "phases=[dict(frames=[0, 60], ik_targets=dict(ik_hand_L=[dict(frame=0, ikfk=0), dict(frame=30, "
        "grab='cup')]))]";
    const BakedSpec mirrored = shelf.play(kHeldCup + "source=dict(clip='away', mirror=True), " + taking);
    CHECK(mirrored.at("Hips", 30).x() < -0.4);
    CHECK(distance(prop_at(mirrored, 30), mirrored.at("HandL", 30)) < 0.16);
    const BakedSpec walking(kHeldCup + "gait=dict(type='walk'), " +
                            driving("ik_hand_L=[dict(frame=0, ikfk=0), dict(frame=30, grab='cup')]",
                                    "{'LowerArmR': dict(pitch=70), 'UpperArmR': dict(yaw=40)}"));
    CHECK(distance(prop_at(walking, 30), walking.at("HandL", 30)) < 0.16);
}

TEST_CASE("a body that faces aside carries a prop as one that faces forward does") {
    const auto wrist_when = [](int yaw, const std::string& at) {
        const BakedSpec take(kHands + "props=dict(cup=dict(size=[0.07, 0.07, 0.12], at=" + at + ")), " +
                             driving("ik_hand_R=dict(relative_to='Hips', keys=[dict(frame=0, grab='cup'), "
                                     "dict(frame=30, location=[0.2, 0.3, 0.2])])",
                                     "{'Hips': dict(yaw=" + std::to_string(yaw) + ")}"));
        return Quat(take.world("Hips", 30).rotation.conjugate() * take.world("HandR", 30).rotation);
    };
    CHECK(degrees(angle_between(wrist_when(0, "[0.2, 0.4, 1.1]"), wrist_when(90, "[-0.4, 0.2, 1.1]"))) < 1);
}

TEST_CASE("a prop comes to the chin with the hand clear of the head, however the hand got it") {
    for (const std::string& keys :
         {kHeldCup + driving("ik_hand_R=" + touching("chin")),
          kCup + driving("ik_hand_R=[dict(frame=0, grab='cup'), dict(frame=30, touch='chin')]")}) {
        const BakedSpec take(keys);
        CHECK(tilt_deg(take, 30) < 1e-3);
        const PoseView pose(take.rig->skeleton(), take.pose(30));
        const Solid head =
            solids_of(*take.rig, pose, [](const Volume& p) { return p.region == Region::Head; }).at(0);
        const double gap =
            -head.part->hull.depth(head.inward * take.baked.props.at(0).local(0, {30}).translation);
        CHECK(gap > 0.03);
        CHECK(gap < 0.1);
        for (const Probe& probe : palm_of(*take.rig, 1).probes)
            CHECK(head.part->hull.depth(head.inward * (placement_of(pose, take.bone("HandR")) * probe.at)) <
                  0.002);
    }
}

TEST_CASE("a prop that is held throughout rides in the fist, and is part of the arm") {
    const BakedSpec take("props=dict(rod=dict(size=[0.03, 0.03, 0.6], held_by='HandR')), " +
                         driving("", "{'LowerArmR': {'pitch': 90}}"));
    CHECK(distance(prop_at(take, 30), take.at("HandR", 30)) < 0.12);
    CHECK(tilt_deg(take, 30) < 12);
    CHECK(take.program.volumes().parts.back().region == Region::Held);
    CHECK(take.baked.events.empty());
}

TEST_CASE("a key that cannot touch, grab or release says why") {
    const std::pair<std::string, std::string> mistakes[] = {
        {"ik_hand_R=" + touching("palm_R"), "its own palm"},
        {"pole_elbow_R=" + touching("chin"), "moves no hand"},
        {"ik_hand_R=[dict(frame=0, grab='cap')]", "did you mean \"cup\""},
        {"ik_hand_R=[dict(frame=0, release='cup')]", "does not hold \"cup\""},
        {"ik_hand_R=[dict(frame=0, grab='cup'), dict(frame=9, grab='cup')]", "already holds"},
    };
    for (const auto& [targets, words] : mistakes)
        CHECK_THAT(all_said(BakedSpec(kCup + driving(targets)).diagnostics), has_text(words));
}

}  // namespace
}  // namespace animspec::test
