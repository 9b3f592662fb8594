#include "formats/fbx/motion/euler.hpp"
#include "formats/fbx/sketch.hpp"
#include "support/dice.hpp"

namespace animspec::test {
namespace {

using Turn = Eigen::AngleAxisd;

Mat3 turn_in_order(const Vec3& angles_deg, std::string_view order = "XYZ") {
    Mat3 turn = Mat3::Identity();
    for (const char axis : order) turn = Turn(radians(angles_deg[axis - 'X']), Vec3::Unit(axis - 'X')) * turn;
    return turn;
}

/// The X of a bone that one curve moves, in a take from `start` to `stop`.
auto played_curve(const std::vector<SketchedKey>& keys, double start, double stop,
                  const std::string& more = "") {
    FbxSketch file;
    const int layer = file.take(start, stop);
    file.animate(layer, file.bone("a"), "Lcl Translation", "X", keys, more);
    return [asset = read_fbx(file.text()), start](double seconds) {
        return played_point(asset, "a", seconds - start).x();
    };
}

TEST_CASE("an FBX node is placed by its pivots, offsets and turns, in any order of rotation") {
    const std::array orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    for (int seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        std::map<std::string, Vec3> stated;
        for (const char* name :
             {"Lcl Translation", "RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot"})
            stated[name] = dice.point(1);
        for (const char* name : {"Lcl Rotation", "PreRotation", "PostRotation"})
            stated[name] = dice.point(180);
        stated["Lcl Scaling"] = Vec3(2, -0.5, 1);
        const bool is_active = seed < 6;
        std::string properties = setting("RotationOrder", seed % 6);
        for (const auto& [name, value] : stated) properties += property(name, value);

        FbxSketch file;
        file.sections =
            "Definitions: {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\nProperties70: {\n" +
            setting("RotationActive", 0) + "}\n}\n}\n}\n";
        file.bone("a", 0, properties + (is_active ? setting("RotationActive", 1) : ""));

        const Mat3 turn = is_active ? Mat3(turn_in_order(stated["PreRotation"]) *
                                           turn_in_order(stated["Lcl Rotation"], orders[seed]) *
                                           turn_in_order(stated["PostRotation"]).transpose())
                                    : turn_in_order(stated["Lcl Rotation"]);
        const Vec3 point = dice.point(1);
        const Vec3 scaled = stated["ScalingOffset"] + stated["ScalingPivot"] +
                            stated["Lcl Scaling"].cwiseProduct(point - stated["ScalingPivot"]);
        check_near(played_point(read_fbx(file.text()), "a", 0, point),
                   stated["Lcl Translation"] + stated["RotationOffset"] + stated["RotationPivot"] +
                       turn * (scaled - stated["RotationPivot"]));
    }
}

TEST_CASE("Euler angles come back from their turn, also where two axes coincide") {
    Dice dice(1);
    fbx::AxisOrder order = fbx::kXyz;
    do {
        for (const double middle : {-90.0, -40.0, 75.0, 90.0}) {
            Vec3 angles = dice.point(170);
            angles[order[1]] = middle;
            const Quat turn = fbx::from_euler(angles, order);
            CHECK(angle_between(fbx::from_euler(fbx::to_euler(turn, order), order), turn) < 1e-6);
            if (std::abs(middle) < 90) check_near(fbx::to_euler(turn, order), angles);
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("an FBX's axes and unit become metres with Y up, even if they are left-handed") {
    for (const int right : {1, -1}) {
        FbxSketch file;
        file.settings = setting("UnitScaleFactor", 10) + setting("UpAxis", 2) + setting("FrontAxis", 1) +
                        setting("FrontAxisSign", -1) + setting("CoordAxis", 0) +
                        setting("CoordAxisSign", right);
        const int top = file.bone(
            "a", 0, property("Lcl Rotation", Vec3(0, 0, 90)) + property("Lcl Scaling", Vec3(10, 10, 10)));
        file.bone("b", top, property("Lcl Translation", Vec3(1, 2, 3)));
        const Asset asset = read_fbx(file.text());
        check_near(played_point(asset, "b", 0), Vec3(-2 * right, 3, -1));
        CHECK(asset.body.skeleton[0].rest.scale == Vec3::Ones());
    }
}

TEST_CASE("an FBX curve holds, runs straight, or follows its tangents") {
    const auto steps = played_curve({{0, 1, 0x2}, {1, 2, 0x102}, {2, 3}, {3, 5}}, 0, 3);
    CHECK_THAT(steps(0.99), near(1, 1e-6));
    CHECK_THAT(steps(1), near(2, 1e-6));
    CHECK_THAT(steps(1.01), near(3, 1e-6));
    CHECK_THAT(steps(2.25), near(3.5, 1e-6));

    // t cubed, between frames too.
    const auto cubed = played_curve({{0, 0, 0x408, {0, 3}}, {1, 1, 0x408}}, 0, 1);
    for (const double seconds : {0.2, 0.5, 0.73, 0.96})
        CHECK_THAT(cubed(seconds), near(std::pow(seconds, 3), 6e-4));

    // Handles that reach 0.9 and 0.1 put the curve's middle at 0.8 s.
    const auto weighted =
        played_curve({{0, 0, 0x300'0408, {0, 0, std::bit_cast<float>(1000 << 16 | 9000)}}, {1, 1}}, 0, 1);
    CHECK_THAT(weighted(0.8), near(0.5, 1e-5));
}

TEST_CASE("the tangents that an FBX leaves to a rule are worked out") {
    // Halfway along a segment, a cubic is off the chord by an eighth of its length times the slopes'
    // difference.
    const auto slope_at_second_key = [](double third_value, unsigned flags, std::array<float, 3> data = {}) {
        const auto curve = played_curve({{0, 0, 0x408}, {1, 1, flags, data}, {3, third_value, 0x408}}, 0, 3);
        return -8 * (curve(0.5) - 0.5);
    };
    CHECK_THAT(slope_at_second_key(7, 0x108), near(2, 1e-5));
    CHECK_THAT(slope_at_second_key(7, 0x2108), near(7.0 / 3, 1e-5));
    CHECK_THAT(slope_at_second_key(1, 0x1108), near(0, 1e-5));
    CHECK_THAT(slope_at_second_key(0.5, 0x6108), near(0, 1e-5));
    CHECK_THAT(slope_at_second_key(1.1, 0x6108), near(0.15, 1e-5));
    CHECK_THAT(slope_at_second_key(7, 0x208, {0.5, 0, 0}), near(1, 1e-5));
    CHECK_THAT(slope_at_second_key(7, 0x208, {0, 0, -1}), near(3, 1e-5));
    CHECK_THAT(slope_at_second_key(7, 0x208, {0, -1, 0}), near(1, 1e-5));
}

TEST_CASE("an FBX curve goes on beyond its keys as it says") {
    const auto beyond = [](const std::string& type, int laps = -1) {
        const std::string rule =
            "-Extrapolation: {\nType: " + type + "\nRepetition: " + std::to_string(laps) + "\n}\n";
        const auto curve = played_curve({{0, 0}, {1, 1}}, -2, 3, "Pre" + rule + "Post" + rule);
        return Vec3(curve(-0.3), curve(1.3), curve(2.3));
    };
    check_near(beyond("C"), {0, 1, 1});
    check_near(beyond("K"), {-0.3, 1.3, 2.3});
    check_near(beyond("R"), {0.7, 0.3, 0.3});
    check_near(beyond("M"), {0.3, 0.7, 0.3});
    check_near(beyond("A", 1), {-0.3, 1.3, 2});
}

TEST_CASE("a baked turn takes the short way where its angle wraps") {
    FbxSketch file;
    const int layer = file.take(0, 0.1);
    file.animate(layer, file.bone("a"), "Lcl Rotation", "Z", {{0, 170}, {0.1, -170}});
    check_near(played_point(read_fbx(file.text()), "a", 0.05, Vec3::UnitX()), -Vec3::UnitX());
}

TEST_CASE("FBX layers add to or override those below, by their weights") {
    const auto layered = [](const std::string& name, double below, const std::string& part, double above,
                            const std::string& properties) {
        FbxSketch file;
        const int bone = file.bone("a");
        const int base = file.take(0, 1);
        const int upper = file.add_to(base - 1, "AnimationLayer", "upper", properties);
        file.animate(base, bone, name, "X", {{0, below}});
        file.animate(upper, bone, name, part, {{0, above}});
        file.animate(upper, upper, "Weight", "Weight", {{0, 0}, {1, 100}});
        return played_point(read_fbx(file.text()), "a", 0.5, Vec3::Ones());
    };
    CHECK_THAT(layered("Lcl Translation", 2, "X", 4, "").x(), near(1 + 4, 1e-5));
    CHECK_THAT(layered("Lcl Translation", 2, "X", 4, setting("BlendMode", 2)).x(), near(1 + 3, 1e-5));
    CHECK_THAT(layered("Lcl Translation", 2, "X", 4, setting("BlendMode", 1)).x(), near(1 + 4, 1e-5));
    CHECK_THAT(layered("Lcl Translation", 2, "X", 4, setting("Mute", 1)).x(), near(1 + 2, 1e-5));
    check_near(layered("Lcl Scaling", 2, "X", 9, ""), {6, 1, 1});
    check_near(layered("Lcl Scaling", 2, "X", 9, setting("ScaleAccumulationMode", 1)), {6.5, 1, 1});
    check_near(layered("Lcl Rotation", 90, "Y", 60, ""), turn_in_order({90, 30, 0}, "YX") * Vec3::Ones());
    check_near(layered("Lcl Rotation", 90, "Y", 60, setting("RotationAccumulationMode", 1)),
               turn_in_order({90, 30, 0}) * Vec3::Ones());
}

TEST_CASE("a solo layer silences the others above the base") {
    FbxSketch file;
    const int bone = file.bone("a");
    const int base = file.take(0, 1);
    file.animate(base, bone, "Lcl Translation", "X", {{0, 1}});
    for (const int solo : {0, 1})
        file.animate(file.add_to(base - 1, "AnimationLayer", "", setting("Solo", solo)), bone,
                     "Lcl Translation", "X", {{0, 10.0 + solo}});
    check_near(played_point(read_fbx(file.text()), "a", 0), {12, 0, 0});
}

TEST_CASE("an FBX bone inherits scale in each of three ways, also from a parent that is stretched") {
    const Vec3 point(1, 2, 3);
    const Mat3 turn = turn_in_order({0, 0, 30});
    const auto placed = [&](int type, const std::string& part) {
        FbxSketch file;
        const int top = file.bone("a");
        const std::string below = setting("InheritType", type) + property("Lcl Translation", Vec3(1, 0, 0));
        file.bone("c", file.bone("b", top, below + property("Lcl Rotation", Vec3(0, 0, 30))), below);
        const int layer = file.take(0, 1);
        file.animate(layer, top, "Lcl Scaling", "X", {{0, 1}, {1, 2}});
        for (const char axis : part) file.connect(file.last_id, file.last_id - 1, std::string("d|") + axis);
        const Asset asset = read_fbx(file.text());
        CHECK(std::count_if(asset.body.skeleton.bones().begin(), asset.body.skeleton.bones().end(),
                            [](const Bone& bone) { return bone.is_joint; }) == 3);
        if (!part.empty()) CHECK(asset.body.skeleton.size() == 3);
        return played_point(asset, "c", 1, point);
    };
    for (const std::string part : {"", "YZ"}) {
        const Vec3 scale = part.empty() ? Vec3(2, 1, 1) : Vec3(2, 2, 2);
        const Vec3 in_b = point + Vec3::UnitX();
        check_near(placed(1, part), Vec3(2, 0, 0) + scale.cwiseProduct(turn * in_b));
        check_near(placed(0, part), Vec3(2, 0, 0) + turn * scale.cwiseProduct(in_b));
        check_near(placed(2, part), Vec3(2, 0, 0) + turn * in_b);
    }
}

TEST_CASE("an FBX clip spans its take, wherever its keys lie") {
    FbxSketch file;
    const int bone = file.bone("a");
    file.animate(file.take(1, 4, "Rig|cut"), bone, "Lcl Translation", "X", {{0, 0}, {2, 2}});
    file.animate(file.take(0, 2, "still"), bone, "Lcl Translation", "X", {{0, 0}});
    file.animate(file.take(0, 0, "told"), bone, "Lcl Translation", "X", {{0, 0}, {1, 1}});
    file.animate(file.take(0, 0, "untold"), bone, "Lcl Translation", "X", {{2, 0}, {2.5, 1}});
    file.take(0, 1, "empty");
    file.sections = "Takes: {\nTake: \"told\" {\nLocalTime: 0," + listed({5 * kTicksPerSecond}) + "\n}\n}\n";
    const Asset asset = read_fbx(file.text());
    std::map<std::string, double> lengths;
    for (const Animation& clip : asset.clips) lengths[clip.name] = clip.end_seconds() - clip.start_seconds();
    CHECK(lengths == std::map<std::string, double>{{"cut", 3}, {"still", 2}, {"told", 5}, {"untold", 0.5}});
    check_near(played_point(asset, "a", 0), {1, 0, 0});
    check_near(played_point(asset, "a", 3), {2, 0, 0});
}

TEST_CASE("an FBX without a mesh rests in its bind pose, and its take plays as saved") {
    FbxSketch file;
    const int top = file.bone("a");
    const int tip = file.bone("b", top, property("Lcl Translation", Vec3(0, 0, 1)));
    file.add("Pose/BindPose", "", "",
             "PoseNode: {\nNode: " + std::to_string(tip) + "\n" +
                 array("Matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1}) + "}\n");
    file.animate(file.take(0, 1), top, "Lcl Translation", "X", {{0, 0}, {1, 1}});
    const Asset asset = read_fbx(file.text());
    check_near(asset.body.skeleton.rest_position(1), {0, 1, 0});
    check_near(played_point(asset, "b", 1), {1, 0, 1});
}

TEST_CASE("a camera is no joint, and is kept only if it moves") {
    FbxSketch file;
    file.bone("a");
    file.add_to(0, "Model/Camera", "fixed");
    const int crane = file.add_to(0, "Model/Camera", "crane");
    file.animate(file.take(0, 1), crane, "Lcl Translation", "Y", {{0, 0}, {1, 1}});
    const Asset asset = read_fbx(file.text());
    REQUIRE(asset.body.skeleton.size() == 2);
    CHECK_FALSE(asset.body.skeleton[1].is_joint);
    check_near(played_point(asset, "crane", 1), {0, 1, 0});
}

}  // namespace
}  // namespace animspec::test
