// Skeletons as exporters write them, measured on the file's own nodes.
#include "body/bodies.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const char* const kTwistAndCrouch = R"(**keyed((0, {
    "Hips": dict(yaw=30, pitch=10, location=[0.1, 0.2, -0.2]), "Spine": dict(pitch=20), "Neck": dict(roll=15),
    "UpperArmL": dict(pitch=70, roll=-20), "LowerArmL": dict(pitch=80), "HandL": dict(pitch=30),
    "UpperLegL": dict(pitch=50, yaw=-20), "LowerLegL": dict(pitch=70), "FootL": dict(pitch=10)})))";

WorldTransform node_at(const BakedSpec& take, const std::string& name, int frame = 0) {
    const Skeleton& nodes = take.rig->nodes();
    return world_pose(nodes, take.rig->to_nodes(take.pose(frame))).at(find_node(nodes, name).bone);
}

/// Every joint of `whole` ends up where its namesake in `odd` does.
void check_moves_as(const Joints& odd, const Joints& whole) {
    const Scramble scramble = GENERATE(Scramble{3}, Scramble{4, 90, 0.01}, Scramble{5, 180, 1, true});
    const BakedSpec wanted(kTwistAndCrouch, scrambled_model(whole, scramble));
    const BakedSpec found(kTwistAndCrouch, scrambled_model(odd, scramble));
    CHECK(all_said(found.diagnostics).empty());
    for (const Joint& joint : whole) {
        INFO(joint.name);
        CHECK(distance(node_at(found, joint.name).position, node_at(wanted, joint.name).position) < 1e-7);
    }
}

Joints hung(Joints joints, const std::vector<std::string>& names, const std::string& parent) {
    for (const std::string& name : names) joint_named(joints, name).parent = parent;
    return joints;
}

Joints rigify_joints() {
    Joints joints = humanoid_joints({"spine", "spine.001,spine.002,spine.003", "spine.004,spine.005",
                                     "spine.006", "shoulder.*,upper_arm.*,forearm.*,hand.*",
                                     "thigh.*,shin.*,foot.*,toe.*", "L", "R", "DEF-"});
    insert_above(joints, "DEF-hand.L", "DEF-forearm.L.001");
    insert_above(joints, "DEF-shin.L", "DEF-thigh.L.001");
    joints.push_back({"DEF-chin", "DEF-spine.006", {0, 1.54, 0.1}});
    joints.push_back({"DEF-breast.L", "DEF-spine.003", {0.1, 1.37, 0.05}});
    joints.push_back({"DEF-pelvis.L", "DEF-spine", {0, 0.95, 0}});
    return joints;
}

Joints with_twist_bones() {
    Joints joints = humanoid_joints({.prefix = ""});
    joints.push_back({"LeftForeArmTwist", "LeftForeArm", {0.675, 1.45, 0}});  // Three quarters of the way.
    joints.push_back({"LeftArmTwist", "LeftArm", {0.2, 1.45, 0}});
    return joints;
}

/// Degrees about the left arm's line in a T pose.
double twist_of(const BakedSpec& take, const std::string& name) {
    const Quat& rest = take.rig->skeleton().rest_world()[take.bone(name)].rotation;
    return degrees(twist_angle(take.world(name, 0).rotation * rest.conjugate(), -Vec3::UnitX()));
}

}  // namespace

TEST_CASE("Rigify's loose pieces move as one") {
    check_moves_as(hung(rigify_joints(),
                        {"DEF-thigh.L", "DEF-thigh.R", "DEF-shoulder.L", "DEF-shoulder.R", "DEF-upper_arm.L",
                         "DEF-upper_arm.R", "DEF-spine.004", "DEF-chin", "DEF-breast.L", "DEF-pelvis.L"},
                        ""),
                   rigify_joints());
}

TEST_CASE("a skeleton whose every bone hangs from the armature moves as one") {
    Joints whole = humanoid_joints();
    add_mixamo_digits(whole);
    Joints flat = whole;
    for (Joint& joint : flat) joint.parent = "";
    check_moves_as(flat, whole);
}

TEST_CASE("Biped's thighs, collarbones and twist bones go with the right bones") {
    Joints whole =
        humanoid_joints({"Pelvis", "Spine,Spine1", "Neck", "Head", "* Clavicle,* UpperArm,* Forearm,* Hand",
                         "* Thigh,* Calf,* Foot,* Toe0", "L", "R", "Bip01 "});
    whole.push_back({"Bip01 L ForeTwist", "Bip01 L Forearm", {0.48, 1.45, 0}});
    whole.push_back({"Bip01 L ForeTwist1", "Bip01 L ForeTwist", {0.61, 1.45, 0}});
    Joints odd = hung(whole, {"Bip01 L Thigh", "Bip01 R Thigh"}, "Bip01 Spine");
    odd = hung(odd, {"Bip01 L Clavicle", "Bip01 R Clavicle"}, "Bip01 Neck");
    check_moves_as(hung(odd, {"Bip01 L ForeTwist"}, "Bip01 L UpperArm"), whole);
}

TEST_CASE("MikuMikuDance's two halves are joined, and its doubled legs follow") {
    Joints whole = humanoid_joints({"下半身", "上半身,上半身2", "首", "頭", "*肩,*腕,*ひじ,*手首",
                                    "*足,*ひざ,*足首,*つま先", "左", "右", ""});
    whole.insert(whole.begin(), {"センター", "", {0, 0.6, 0}});
    whole = hung(whole, {"下半身"}, "センター");
    Joints odd = hung(whole, {"上半身"}, "センター");
    std::string parent = "下半身";
    for (const std::string name : {"左足", "左ひざ", "左足首"})
        odd.push_back({name + "D", std::exchange(parent, name + "D"), joint_named(whole, name).position});
    check_moves_as(odd, whole);
    const BakedSpec take(kTwistAndCrouch, scrambled_model(odd));
    CHECK(holder(*take.rig, "Hips") == "下半身");
    CHECK(distance(node_at(take, "左足首D").position, node_at(take, "左足首").position) < 1e-9);
}

TEST_CASE("an animal's tail, numbered from its tip, hangs whole from its hips") {
    Joints joints{{"DEF-spine", "", {0, 0.8, -1.4}},
                  {"DEF-spine.001", "DEF-spine", {0, 0.8, -0.8}},
                  {"DEF-spine.002", "", {0, 0.8, -0.4}},
                  {"DEF-spine.003", "DEF-spine.002", {0, 0.8, 0}},
                  {"DEF-spine.004", "DEF-spine.003", {0, 0.8, 0.3}},
                  {"DEF-spine.005", "DEF-spine.004", {0, 0.9, 0.5}}};
    for (const auto& [place, z] : {std::pair{"DEF-", -0.35}, {"DEF-front_", 0.35}}) {
        for (const auto& [side, x] : {std::pair{".L", 0.1}, {".R", -0.1}}) {
            std::string parent;
            for (const auto& [part, y] :
                 {std::pair{"thigh", 0.7}, {"shin", 0.4}, {"foot", 0.1}, {"index", 0.0}}) {
                const std::string name = std::string(place).append(part).append(side);
                joints.push_back({name, std::exchange(parent, name), {x, y, z}});
            }
        }
    }
    const Body rig = rig_of(joints);
    const auto parent_of = [&](const char* name) {
        return rig.skeleton().label(rig.skeleton().parent(find_node(rig.skeleton(), name).bone));
    };
    CHECK(holder(rig, "Hips") == "DEF-spine.002");
    CHECK(parent_of("DEF-spine") == "DEF-spine.002");
    CHECK(parent_of("DEF-front_thigh.L") == "DEF-spine.003");
    CHECK(parent_of("DEF-front_index.L") == "DEF-front_foot.L");
}

TEST_CASE("a limb starts at its first bone, even if that is a twist bone or has a serial number") {
    Joints joints = humanoid_joints(
        {.arm = "shoulder.*,arm_twist.*,forearm_stretch.*,palm.*", .left = "l", .right = "r", .prefix = ""});
    insert_above(joints, "forearm_stretch.l", "arm_stretch.l");
    for (std::size_t i = joints.size(); i-- > 0;) {
        const std::string numbered = joints[i].name + "_0" + std::to_string(i);
        for (Joint& child : joints) child.parent = child.parent == joints[i].name ? numbered : child.parent;
        joints[i].name = numbered;
    }
    const Body rig = rig_of(joints);
    CHECK(holder(rig, "UpperArmL").starts_with("arm_twist.l"));
    CHECK(holder(rig, "HandL").starts_with("palm.l"));
}

TEST_CASE("controls that hang from the root stay there") {
    Joints joints = humanoid_joints();
    joints.push_back({"ik_foot_l", "", {0.1, 0.08, 0}});
    joints.push_back({"Knee.L", "", {0.1, 0.5, 0.6}});
    CHECK_FALSE(rig_of(joints).hanging);
}

TEST_CASE("a rig in pieces plays its own clip as it is, and lends it to others") {
    const Model pieces = scrambled_model(hung(rigify_joints(), {"DEF-thigh.L", "DEF-shoulder.L"}, ""));
    const BakedSpec original(kTwistAndCrouch, pieces);
    Shelf shelf;
    shelf.add("a", kTwistAndCrouch, pieces);
    for (const Model& onto : {pieces, scrambled_humanoid()}) {
        for (const char* bone : {"HandL", "FootL"})
            CHECK(distance(shelf.play("source='a'", onto).at(bone, 0), original.at(bone, 0)) < 1e-5);
    }
}

TEST_CASE("standard names mean roles, unless the spec uses the rig's own names") {
    const Model top_down = scrambled_model(humanoid_joints({.spine = "Spine02,Spine01,Spine", .prefix = ""}));
    const BakedSpec shared("**keyed((0, {'Spine': dict(pitch=20), 'arm_upper_L': {}}))", top_down);
    CHECK_THAT(shared.pitch("Spine02", 0), near(20, 1e-7));
    const BakedSpec own("**keyed((0, {'Spine': dict(pitch=20), 'Spine01': {}}))", top_down);
    CHECK_THAT(own.pitch("Spine02", 0), near(0, 1e-7));
    CHECK_THAT(own.pitch("Spine", 0), near(20, 1e-7));
}

TEST_CASE("twist bones take their share, once") {
    const Model model = scrambled_model(with_twist_bones());
    const std::string rest = "conventions=dict(neutral='rest'), ";
    const std::string wrist = rest + "**keyed((0, {'HandL': dict(yaw=80)}))";
    CHECK_THAT(twist_of(BakedSpec(wrist, model), "LeftForeArmTwist"), near(60, 1e-6));
    CHECK_THAT(twist_of(BakedSpec(rest + "**keyed((0, {'UpperArmL': dict(yaw=80)}))", model), "LeftArmTwist"),
               near(40, 1e-6));
    for (const Model& from : {model, scrambled_humanoid()})
        CHECK_THAT(twist_of(Shelf().add("a", wrist, from).play("source='a'", model), "LeftForeArmTwist"),
                   near(60, 1e-3));
    const BakedSpec named(rest + "**keyed((0, {'HandL': dict(yaw=80), 'LeftForeArmTwist': {}}))", model);
    CHECK_THAT(twist_of(named, "LeftForeArmTwist"), near(0, 1e-6));
}

TEST_CASE("a twist bone within a limb passes nothing on to the hand") {
    const BakedSpec take("conventions=dict(neutral='rest'), **keyed((0, {'HandL': dict(yaw=80)}))",
                         scrambled_model(rigify_joints()));
    CHECK_THAT(twist_of(take, "DEF-forearm.L.001"), near(40, 1e-6));
    CHECK_THAT(twist_of(take, "HandL"), near(80, 1e-6));
}

TEST_CASE("numbered fingers get their roles from where they lie") {
    const bool names_the_thumb = GENERATE(false, true);
    Joints joints = humanoid_joints({.prefix = ""});
    add_digits(joints, "LeftHand", Vec3::UnitZ(), [&](int digit, int segment) {
        const std::string stem =
            digit == 0 && names_the_thumb ? "thumb" : "finger" + std::to_string(5 - digit);
        return stem + "_" + std::to_string(segment + 1) + "_L";
    });
    const Body rig = rig_of(joints);
    CHECK(holder(rig, "Index1L") == "finger4_1_L");
    CHECK(holder(rig, "Little3L") == "finger1_3_L");
}

TEST_CASE("a guess from shape is noted, with the bone_map that settles it") {
    const Model nameless = without_names(scrambled_humanoid());
    const std::string wave = "**keyed((0, {'HandL': dict(pitch=20)}))";
    const std::string note = said(BakedSpec(wave, nameless).diagnostics, Code::GuessedRole);
    const std::size_t map = note.find("\"bone_map\": ");
    REQUIRE(map != std::string::npos);
    CHECK(all_said(BakedSpec("**{" + note.substr(map) + "}, " + wave, nameless).diagnostics).empty());
}

}  // namespace animspec::test
