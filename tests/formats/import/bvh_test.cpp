#include "anim/kinematics.hpp"
#include "base/diagnostic.hpp"
#include "formats/import/import.hpp"
#include "support/catch.hpp"

namespace animspec::importing {
namespace {

using test::near;

std::string joint(const std::string& name, const Vec3& offset, const std::string& below) {
    std::string text = name.empty() ? "End Site" : "JOINT " + name;
    text += " { OFFSET";
    for (const double part : offset) text.append(" ").append(std::to_string(part));
    return text + (name.empty() ? "" : " CHANNELS 3 Zrotation Xrotation Yrotation ") + below + " }\n";
}

/// Legs of 16 units. The hips are 20 up, move 8 along X in two frames, and the head ends turned by 90
/// degrees.
std::string person(const Vec3& up) {
    std::string text =
        "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
        "Yrotation\n";
    for (const std::string side : {"Left", "Right"}) {
        const std::string foot = joint(side + "Foot", -8 * up, joint("", -up, ""));
        text +=
            joint(side + "UpLeg", Vec3(side == "Left" ? 2 : -2, 0, 0), joint(side + "Leg", -8 * up, foot));
    }
    text += joint("Spine", 3 * up, joint("Head", 8 * up, joint("", 3 * up, "")));
    text += "}\nMOTION\nFrames: 3\nFrame Time: 0.0333333\n";
    for (int frame = 0; frame < 3; ++frame) {
        for (const double part : Vec3(20 * up + Vec3(4 * frame, 0, 0)))
            text.append(std::to_string(part)).append(" ");
        for (int angle = 0; angle < 27; ++angle) text += frame == 2 && angle == 24 ? "90 " : "0 ";
        text += '\n';
    }
    return text;
}

Asset read_bvh(const std::string& text) {
    ReadLog reads;
    return read_asset(text, Format::Bvh, "take.bvh", reads);
}

TEST_CASE("a person in a BVH stands on the ground at an adult's size, whichever axis is up") {
    const Asset asset = read_bvh(person(Vec3::Unit(GENERATE(1, 2))));
    const Skeleton& skeleton = asset.body.skeleton;
    const double unit = 0.85 / 16;
    REQUIRE(skeleton.size() == 9);
    CHECK_THAT(skeleton.rest_position(0).y(), near(17 * unit, 1e-5));
    CHECK_THAT(skeleton.rest_position(8).y(), near(28 * unit, 1e-5));
    CHECK_THAT(skeleton[8].tail.value().norm(), near(3 * unit, 1e-5));

    const Animation& clip = asset.clips.at(0);
    CHECK(clip.name == "take");
    CHECK(clip.extras.find("fps")->number() == 30);
    CHECK_THAT(clip.end_seconds(), near(2 * 0.0333333, 1e-7));
    const WorldPose end = world_pose(skeleton, sample(skeleton, clip.tracks, 1));
    CHECK_THAT((end[0].position - Vec3(8, 17, 0) * unit).norm(), near(0, 1e-5));
    CHECK_THAT(angle_between(end[8].rotation, skeleton.rest_world()[8].rotation), near(kPi / 2, 1e-5));
}

TEST_CASE("a BVH that is cut short is refused") {
    const std::string text = person(Vec3::UnitY());
    CHECK_THROWS_AS(read_bvh(text.substr(0, text.size() - 20)), Failure);
}

TEST_CASE("a file's content tells its format before its name does") {
    CHECK(format_of("\xEF\xBB\xBFHIERARCHY", "take.txt") == Format::Bvh);
    CHECK(format_of("Kaydara FBX Binary", "rig.glb") == Format::Fbx);
    CHECK(format_of("", "RIG.FBX") == Format::Fbx);
    CHECK_FALSE(format_of("glTF", "rig.fbx"));
}

}  // namespace
}  // namespace animspec::importing
