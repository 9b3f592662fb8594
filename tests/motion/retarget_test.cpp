#include "motion/sources/retarget.hpp"

#include "body/mirror.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const char* const kTwistedPose = R"(conventions=dict(neutral="standing"), **keyed((0, {
    "Hips": dict(yaw=30, location=[0.1, 0.2, -0.2]), "Spine": dict(pitch=20), "Head": dict(yaw=-25),
    "UpperArmL": dict(pitch=70, yaw=30, roll=-20), "LowerArmL": dict(pitch=80), "HandL": dict(pitch=30),
    "UpperLegR": dict(pitch=50, yaw=-20), "LowerLegR": dict(pitch=70), "FootR": dict(pitch=10)})))";

Vec3 limb_line(const BakedSpec& take, const char* from, const char* to) {
    return (take.at(to, 0) - take.at(from, 0)).normalized();
}

Model resized(double factor) {
    Joints joints = humanoid_joints();
    for (Joint& joint : joints) joint.position *= factor;
    return scrambled_model(joints, {9, 180, 0.01});
}

}  // namespace

TEST_CASE("retargeted limbs point as the source's do, whatever the rest poses, facings and units") {
    for (const Model& from : varied_humanoids()) {
        const BakedSpec original(kTwistedPose, from);
        for (const Model& onto : varied_humanoids()) {
            const BakedSpec take = Shelf().add("a", kTwistedPose, from).play("source='a'", onto);
            for (const auto& [upper, lower] : {std::pair{"UpperArmL", "LowerArmL"},
                                               {"LowerArmL", "HandL"},
                                               {"UpperArmR", "LowerArmR"},
                                               {"UpperLegR", "LowerLegR"},
                                               {"LowerLegR", "FootR"}}) {
                CHECK(angle_between(limb_line(take, upper, lower), limb_line(original, upper, lower)) < 1e-4);
                CHECK_THAT(distance(take.at(upper, 0), take.at(lower, 0)),
                           near(distance(take.rest(upper), take.rest(lower)), 1e-9));
            }
            for (const char* bone : {"Head", "FootR", "Chest"})
                CHECK(angle_between(take.carried(bone, kForward, 0), original.carried(bone, kForward, 0)) <
                      radians(bone[0] == 'C' ? 8 : 0.01));
            // The wrist is bent and turned as if the pose had been written for this rig.
            CHECK(angle_between(take.world("HandL", 0).rotation,
                                BakedSpec(kTwistedPose, onto).world("HandL", 0).rotation) < radians(3));
        }
    }
}

TEST_CASE("a source that rests in mid-stride is stood upright first") {
    const BakedSpec stride(
        "**keyed((0, {**legs((30, 10), (-20, 40)), 'Hips': dict(yaw=8, location=[0, 0, -0.05]), 'Spine': "
        "dict(yaw=-15)}))",
        scrambled_humanoid());
    const BakedSpec standing("**keyed((0, {}))", scrambled_humanoid());
    const Skeleton& skeleton = standing.rig->skeleton();
    std::vector<Bone> bones = skeleton.bones();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) bones[bone].rest = stride.pose(0)[bone];
    const Body posed = recognise_body({Skeleton(bones)});
    REQUIRE(rests_in_mid_stride(posed));

    const Body target = recognise_body(scrambled_humanoid({4}));
    const Pose result = Retargeter(posed, upright_from_motion(posed, {skeleton.rest_pose()}), target)
                            .apply(skeleton.rest_pose());
    const PoseView pose(target.skeleton(), result);
    for (const BoneIndex bone :
         {target.bone(Part::Hips), target.bone(Part::UpperChest), target.legs[0].end, target.legs[1].toe}) {
        CHECK(angle_between(pose.world(bone).rotation, target.skeleton().rest_world()[bone].rotation) < 1e-6);
    }
    CHECK(distance(pose.position(target.legs[0].end), target.legs[0].ankle) < 1e-3);
}

TEST_CASE("a rig that rests in a crouch stands up for a source that stands") {
    const BakedSpec take = Shelf()
                               .add("a", "**keyed((0, {'Head': dict(yaw=5)}))", scrambled_humanoid())
                               .play("source='a'", scrambled_humanoid({2}, {.knee_forward = 0.25}));
    CHECK(distance(take.at("FootL", 0), take.rest("FootL")) < 1e-5);
}

TEST_CASE("travel scales by hip height") {
    const BakedSpec take = Shelf()
                               .add("a", "**keyed((0, {'Hips': dict(location=[0, 1, -0.2])}))", resized(1))
                               .play("source='a'", resized(0.5));
    CHECK(distance(take.at("Hips", 0) - take.rest("Hips"), {0, 0.5, -0.1}) < 1e-5);
}

TEST_CASE("a bend is spread over a longer spine") {
    const BakedSpec take = Shelf()
                               .add("a", "**keyed((0, {'Spine': dict(pitch=30)}))",
                                    scrambled_model(humanoid_joints({.spine = "Spine"})))
                               .play("source='a'", scrambled_humanoid());
    for (const char* bone : {"Spine", "Chest", "UpperChest"}) CHECK_THAT(take.pitch(bone, 0), near(10, 1e-4));
}

TEST_CASE("a clip that has nothing in common with the rig is refused") {
    const BakedSpec take =
        Shelf()
            .add("a", "**keyed((0, {'lid': dict(pitch=30)}))", scrambled_model({{"lid", "", {0, 1, 0}}}))
            .play("source='a'");
    CHECK_THAT(said(take.diagnostics, Code::InvalidValue), has_text("shares no role"));
}

TEST_CASE("mirroring carries over a change of scale, and keeps a bone's own") {
    Model model = builtin_model();
    std::vector<Bone> bones = model.skeleton.bones();
    const Body plain = recognise_body(model, {});
    const BoneIndex left = find_bone(plain, "HandL").bone;
    const BoneIndex right = find_bone(plain, "HandR").bone;
    bones[right].rest.scale = Vec3::Constant(2);
    model.skeleton = Skeleton(bones);
    const Body rig = recognise_body(model, {});
    Pose pose = rig.skeleton().rest_pose();
    pose[left].scale = Vec3::Constant(1.5);
    CHECK(distance(mirrored(rig, pose)[right].scale, Vec3::Constant(3)) < 1e-9);
}

TEST_CASE("a mirrored source is the reflection of its original") {
    const BakedSpec original(kTwistedPose);
    const BakedSpec take = Shelf().add("a", kTwistedPose).play("source=dict(clip='a', mirror=True)");
    for (const auto& [own, twin] : {std::pair{"HandR", "HandL"}, {"ToeL", "ToeR"}, {"Head", "Head"}}) {
        CHECK(distance(take.at(own, 0), original.at(twin, 0).cwiseProduct(Vec3(-1, 1, 1))) < 1e-5);
    }
}

TEST_CASE("a retargeted foot stays out of the floor, on longer shins and on longer feet") {
    const std::string steps =
        "loop=True, ik_hints=dict(feet='ground_contact'), **keyed((0, {}), (30, {**legs((-5, 35), (20, 40)), "
        "'FootL': dict(pitch=-5)}), curve='ease_in_out')";
    Joints joints = humanoid_joints();
    const bool has_long_feet = GENERATE(false, true);
    for (Joint& joint : joints) {
        if (has_long_feet && joint.name.find("Toe") != std::string::npos) joint.position.z() *= 2.5;
        if (!has_long_feet && joint.name.ends_with("tLeg")) joint.position.y() -= 0.15;
    }
    const BakedSpec take =
        Shelf().add("a", steps, builtin_model()).play("source='a'", scrambled_model(joints));
    const Ground ground{.level = take.rig->ground};
    const SoleTracks soles = sole_tracks(*take.rig, take.baked.clip, take.baked.clip.frames());
    for (int frame = 0; frame <= 60; ++frame) {
        const double lowest = std::min(ground.clearance(soles[0][frame]), ground.clearance(soles[1][frame]));
        CHECK(lowest > -1e-3);
        CHECK(lowest < 0.03);
    }
    CHECK(distance(take.at("Hips", 0), take.at("Hips", 60)) < 1e-6);
    CHECK(take.largest_step("Hips") < 0.02);
}

TEST_CASE("a source that goes well under the floor does so on the new rig too") {
    const BakedSpec take =
        Shelf()
            .add("a", "**keyed((0, {'Hips': dict(location=[0, 0, -0.5])}))", builtin_model())
            .play("source='a'", scrambled_humanoid());
    CHECK_THAT(take.at("Hips", 0).z() - take.rest("Hips").z(), near(-0.5 * take.rig->scale(), 0.01));
}

}  // namespace animspec::test
