#include "body/bodies.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

/// A left hand with a thumb and some fingers, each of which may have a bone at its tip.
Model handed(int fingers, int joints, double rest_curl_deg, const Scramble& scramble = {},
             bool has_tips = true) {
    Joints all = humanoid_joints();
    const std::string hand = "mixamorig:LeftHand";
    const Vec3 wrist = joint_named(all, hand).position;
    const char* names[] = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    for (int digit = 0; digit <= fingers; ++digit) {
        Vec3 at = wrist + (digit == 0 ? Vec3(0.025, -0.008, 0.025)
                                      : Vec3(0.09, 0, 0.011 * (fingers + 1 - 2 * digit)));
        Vec3 step = (digit == 0 ? Vec3(0.07, -0.02, 0.065) : Vec3(0.09, 0, 0)) / joints;
        std::string parent = hand;
        for (int joint = 1; joint <= joints + (has_tips ? 1 : 0); ++joint) {
            const std::string name = hand + names[digit] + (joint > joints ? "_end" : std::to_string(joint));
            all.push_back({name, std::exchange(parent, name), at});
            if (digit > 0) step = turn_about(-Vec3::UnitZ(), radians(rest_curl_deg)) * step;
            at += step;
        }
    }
    return scrambled_model(all, scramble);
}

std::string holding(const std::string& shape) {
    return "**keyed((0, dict(HandL=dict(shape='" + shape + "'))))";
}

Vec3 fingertip(const BakedSpec& take, const std::string& digit) {
    return take.at("mixamorig:LeftHand" + digit + "_end", 0);
}

/// From the wrist, as a share of a straight finger's.
double finger_reach(const BakedSpec& take, const std::string& digit) {
    return distance(fingertip(take, digit), take.at("HandL", 0)) / 0.18;
}

/// The built-in humanoid's fingers rest straight.
double curl_at(const BakedSpec& take, int frame, const char* bone = "Ring2L") {
    return take.pitch(bone, frame);
}

Model without_fingers(const Model& model) {
    std::vector<Bone> bones;
    std::vector<BoneIndex> moved_to(model.skeleton.size());
    for (BoneIndex index = 0; index < model.skeleton.size(); ++index) {
        Bone bone = model.skeleton[index];
        if (is_finger(role_with_standard_name(bone.name).value().part)) continue;
        if (bone.parent != kNoBone) bone.parent = moved_to[bone.parent];
        moved_to[index] = static_cast<BoneIndex>(bones.size());
        bones.push_back(bone);
    }
    return {Skeleton(std::move(bones))};
}

TEST_CASE("shapes suit any fingers, however they rest") {
    const int fingers = GENERATE(1, 2, 4);
    const int joints = GENERATE(2, 3);
    const double rest_curl = GENERATE(0, 15, 55);
    CAPTURE(fingers, joints, rest_curl);
    const Model model = handed(fingers, joints, rest_curl, {7, 90, 100, joints == 2});
    CHECK(finger_reach(BakedSpec(holding("open"), model), "Index") > 0.94);
    CHECK_THAT(finger_reach(BakedSpec("**keyed((0, {}))", model), "Index"), near(0.96, 0.03));
    const BakedSpec fist(holding("fist"), model);
    CHECK(finger_reach(fist, "Index") < 0.55);
    const BakedSpec straight_fist(holding("fist"), handed(fingers, joints, 0, {7, 90, 100, joints == 2}));
    CHECK(distance(fingertip(fist, "Index"), fingertip(straight_fist, "Index")) < 0.002);
    const BakedSpec point(holding("point"), model);
    CHECK(finger_reach(point, "Index") > 0.99);
    if (fingers > 1) CHECK(finger_reach(point, "Middle") < 0.55);
    const BakedSpec pinch(holding("pinch"), model);
    CHECK(distance(fingertip(pinch, "Index"), fingertip(pinch, "Thumb")) < 0.014);
}

TEST_CASE("a hand that is modelled clenched, with no bones at its fingertips, opens to straight fingers") {
    const BakedSpec open(holding("open"), handed(4, 3, 85, {}, false));
    const PoseView pose(open.rig->skeleton(), open.pose(0));
    CHECK_THAT(degrees(range_of(*open.rig, open.bone("Index3L"))->angles_in(pose).x()), near(0, 1));
}

TEST_CASE("a fist's thumb lies over the middle bones of its fingers") {
    const BakedSpec fist(holding("fist"), handed(4, 3, 0));
    const Vec3 middle = (fist.at("Middle2L", 0) + fist.at("Middle3L", 0)) / 2;
    CHECK(distance(fingertip(fist, "Thumb"), middle) < 0.025);
    CHECK(fingertip(fist, "Thumb").x() > middle.x() + 0.012);
}

TEST_CASE("with no hand bone, a finger points along the palm bone that carries it") {
    Joints joints = humanoid_joints({.arm = "*Shoulder,*Arm,*ForeArm"});
    const Vec3 wrist(0.74, 1.45, 0);
    const Vec3 way(0.8, -0.6, 0);
    joints.push_back({"Palm.L", "mixamorig:LeftForeArm", wrist});
    joints.push_back({"Index1.L", "Palm.L", wrist + 0.09 * way});
    joints.push_back({"Index2.L", "Index1.L", wrist + 0.13 * way});
    Model model = scrambled_model(joints);
    const auto named = [&model](const char* name) { return find_node(model.skeleton, name).bone; };
    model.declared_roles = {{{Part::Index1, Side::Left}, named("Index1.L")},
                            {{Part::Index2, Side::Left}, named("Index2.L")}};
    Body body = recognise_body(model);
    body.bones_by_role.erase({Part::Hand, Side::Left});
    const std::vector<FingerRotation> fingers = shaped_fingers(body, Side::Left, HandShape::Point);
    REQUIRE(fingers.size() == 2);
    for (const auto& [bone, rotation] : fingers)
        CHECK(angle_between(rotation, body.skeleton()[bone].rest.rotation) < 1e-6);
}

TEST_CASE("shapes blend along a phase's curve, and fingers' angles add to them") {
    const BakedSpec take(R"(**keyed((0, dict(HandL=dict(shape="open"))),
        (20, dict(HandL=dict(shape="fist"), Index2L=dict(pitch=-30))), curve="ease_in"))");
    const double share = progress({Easing::EaseIn}, 0.5);
    CHECK_THAT(curl_at(take, 0), near(0, 1e-6));
    CHECK_THAT(curl_at(take, 10), near(100 * share, 1e-6));
    CHECK_THAT(curl_at(take, 20), near(100, 1e-6));
    CHECK_THAT(curl_at(take, 20, "Index2L"), near(70, 1e-6));
}

TEST_CASE("a shape and a wrist's angles are keyed apart, also through base and mirror") {
    const BakedSpec take(
        R"(**keyed((0, dict(HandL=dict(shape="fist"))), (10, dict(base="p0", HandL=dict(pitch=20))),
        (20, dict(HandL=dict(shape="open"))), (30, dict(mirror="p10")), (40, {})))");
    CHECK_THAT(curl_at(take, 10), near(100, 1e-6));
    CHECK_THAT(curl_at(take, 30, "Ring2R"), near(100, 1e-6));
    CHECK_THAT(curl_at(take, 40), near(curl_at(BakedSpec("**keyed((0, {}))"), 0), 1e-6));
    const BakedSpec held(R"(**keyed((0, dict(HandL=dict(pitch=20))), (20, dict(HandL=dict(shape="fist")))))");
    CHECK_THAT(held.pitch("HandL", 20), near(20, 1e-6));
}

TEST_CASE("hands are relaxed when standing and in a gait, and a held shape stores no frames") {
    const double relaxed = curl_at(BakedSpec("**keyed((0, {}))"), 0);
    CHECK(relaxed > 20);
    CHECK(curl_at(BakedSpec("conventions=dict(neutral='rest'), **keyed((0, {}))"), 0) == 0);
    const std::string walk =
        "duration_frames=32, loop=True, gait=dict(type='walk'), conventions=dict(neutral='rest')";
    CHECK_THAT(curl_at(BakedSpec(walk), 7), near(relaxed, 1e-6));
    const BakedSpec fist(walk + ", **keyed((0, dict(HandL=dict(shape='fist'))), end=32)");
    CHECK_THAT(curl_at(fist, 7), near(100, 1e-6));
    CHECK_FALSE(fist.baked.clip.may_vary(fist.bone("Ring2L"), Channel::Rotation));
}

TEST_CASE("a shape is nothing without fingers or a hand, and a mistake on another bone") {
    CHECK(all_said(BakedSpec(holding("fist"), scrambled_humanoid()).diagnostics).empty());
    CHECK(all_said(BakedSpec(holding("fist"), builtin_model("quadruped")).diagnostics).empty());
    CHECK(BakedSpec("**keyed((0, dict(Head=dict(shape='fist'))))").diagnostics.has(Code::InvalidValue));
    CHECK(all_said(BakedSpec(holding("fsit")).diagnostics).find("\"fist\"") != std::string::npos);
}

TEST_CASE("a source keeps its fingers until a pose states a shape") {
    const BakedSpec take =
        Shelf()
            .add("a", holding("fist"))
            .play("source='a', **keyed((0, {}), (20, dict(HandL=dict(shape='open'))), (40, {}))");
    for (const auto& [frame, curl] : {std::pair{0, 100}, {10, 50}, {20, 0}, {40, 100}})
        CHECK_THAT(curl_at(take, frame), near(curl, 1e-3));
}

TEST_CASE("fingers that a source lacks are relaxed, or follow the nearest that it has") {
    const double relaxed = curl_at(BakedSpec("**keyed((0, {}))"), 0);
    Shelf shelf;
    shelf.add("none", "**keyed((0, {}))", scrambled_humanoid()).add("two", holding("fist"), handed(2, 3, 0));
    CHECK_THAT(curl_at(shelf.play("source='none'"), 0), near(relaxed, 1e-3));
    CHECK_THAT(curl_at(shelf.play("overlays=[dict(source='none', mask=['HandL'])]"), 0), near(relaxed, 1e-3));
    CHECK_THAT(curl_at(shelf.play("source='two'"), 0), near(100, 1));
}

TEST_CASE("a clip for the same skeleton without its fingers is copied, scale and all") {
    const BakedSpec take =
        Shelf()
            .add("a", "**keyed((0, dict(Head=dict(scale=2))))", without_fingers(builtin_model()))
            .play("source='a'");
    CHECK_THAT(take.pose(0)[take.bone("Head")].scale.x(), near(2, 1e-6));
}

TEST_CASE("an additive clip's reference pose has its shapes") {
    const BakedSpec take("additive=dict(reference='p0'), " + holding("fist"));
    const BoneIndex finger = take.bone("Ring2L");
    CHECK(take.program.additive_reference.value()[finger] == take.pose(0)[finger]);
}

}  // namespace
}  // namespace animspec::test
