#include "base/diagnostic.hpp"
#include "formats/bvh/take.hpp"

namespace animspec::test {
namespace {

constexpr const char* kCrane = R"(HIERARCHY
ROOT base
{
 OFFSET 0 0 0
 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT jib
 {
  OFFSET 0 1.5 0
  CHANNELS 3 Zrotation Xrotation Yrotation
  End Site
  {
   OFFSET 0 2 0
  }
 }
}
MOTION
Frames: 2
Frame Time: 0.0333333
0 0 0 0 0 0 0 0 0
0.25 0 0 0 0 0 90 90 0
)";

using Edits = std::vector<std::pair<std::string, std::string>>;

std::string crane(const Edits& edits = {}) {
    std::string text = kCrane;
    for (const auto& [from, to] : edits) {
        REQUIRE(text.find(from) != std::string::npos);
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    }
    return text;
}

Vec3 hook_at_end(const Asset& asset) {
    const BoneIndex jib = asset.body.skeleton.size() - 1;
    return world_at(asset, 1)[jib].point_to_world(asset.body.skeleton[jib].tail.value_or(Vec3::Zero()));
}

Diagnostic refusal_of_bvh(const std::string& text) {
    try {
        read_bvh(text);
    } catch (const Failure& failure) {
        return failure.diagnostic();
    }
    return {.message = "accepted"};
}

}  // namespace

TEST_CASE("a BVH gives the same clip however it is saved") {
    const Edits edits = GENERATE(values<Edits>({
        {},
        {{"\n", "\r\n"}},
        {{"\n", "\r"}},
        {{"\n", " \n\n"}, {" ", "\t"}},
        {{"HIERARCHY", "\xEF\xBB\xBF HIERARCHY"}},
        {{"End Site", "End site"}, {"OFFSET", "offset"}, {"Zrotation", "ZROTATION"}},
        {{"\n{", "{"}, {"\n {", " {"}, {"0\n  }", "0}"}},
        {{".", ","}},
        {{"0.25", "+2.5E-01"}},
        {{"Frames: 2", "Frames:2000000000"}},
        {{"Frames: 2", "Frames : 1"}},
        {{"0 90 90", "0\n90 90"}},
        {{"0\n0.25", "0 0.25"}},
        {{"3 Zrotation Xrotation Yrotation", "3 Xrotation Yrotation Zrotation"}},
        {{"CHANNELS 3", "CHANNELS 6 Xscale Yscale Zscale"},
         {"0 0 0\n0.25", "1 1 1 0 0 0\n0.25"},
         {"90 90", "1 1 1 90 90"}},
        {{"CHANNELS 3", "CHANNELS 4 Yposition"}, {"0 0 0\n0.25", "1.5 0 0 0\n0.25"}, {"90 90", "1.5 90 90"}},
        {{"CHANNELS 3", "CHANNELS 4 Yposition"}, {"\n0.25", " 0\n0.25"}, {"90 90", "0 90 90"}},
    }));
    const std::string text = crane(edits);
    INFO(text);
    CHECK(bvh::has_signature(text));
    const Asset asset = read_bvh(text);
    CHECK(asset.body.skeleton[1].name == "jib");
    CHECK(asset.clips.at(0).name == "take");
    CHECK(asset.clips.at(0).extras.find("fps")->number() == 30);
    CHECK_THAT(asset.clips.at(0).end_seconds(), near(0.0333333, 1e-7));
    CHECK((hook_at_end(asset) - Vec3(0.25, 1.5, 2)).norm() < 1e-5);
}

TEST_CASE("a BVH's rotations are made in the order of its channels, and its scales count") {
    const Asset turned = read_bvh(crane({{"3 Zrotation Xrotation", "3 Xrotation Zrotation"}}));
    CHECK((hook_at_end(turned) - Vec3(-1.75, 1.5, 0)).norm() < 1e-5);
    const Asset scaled = read_bvh(crane({{"3 Zrotation Xrotation Yrotation", "3 Zrotation Xrotation Yscale"},
                                         {"0\n0.25", "1\n0.25"},
                                         {"90 0", "90 3"}}));
    CHECK((hook_at_end(scaled) - Vec3(0.25, 1.5, 6)).norm() < 1e-5);
}

TEST_CASE("a BVH's names may hold spaces, repeat, and be in other encodings") {
    const auto name_from = [](const std::string& written) {
        const Asset asset = read_bvh(crane({{"jib", written}}));
        CHECK((hook_at_end(asset) - Vec3(0.25, 1.5, 2)).norm() < 1e-5);
        return asset.body.skeleton[1].name;
    };
    CHECK(name_from("Bip01 L Thigh ") == "Bip01 L Thigh");
    CHECK(name_from("base") == "base");
    CHECK(name_from("Tête") == "Tête");
    CHECK(name_from("T\xEAte") == "Tête");
    CHECK(name_from("\x83\x7B\x81\x5B\x83\x93") == "ボーン");

    std::string wide = "\xFF\xFE";
    for (const char letter : crane()) wide.append({letter, '\0'});
    CHECK(bvh::has_signature(wide));
    CHECK(read_bvh(wide).body.skeleton[1].name == "jib");
}

TEST_CASE("several roots of a BVH hang from one bone") {
    const Asset asset =
        read_bvh(crane({{"HIERARCHY", "HIERARCHY ROOT ball { OFFSET 0 0 0 CHANNELS 1 Zposition }"},
                        {"333\n", "333\n0 "},
                        {"0.25", "7 0.25"}}));
    const Skeleton& skeleton = asset.body.skeleton;
    CHECK(skeleton.children(0) == std::vector<BoneIndex>{1, 2});
    CHECK_THAT(world_at(asset, 1)[named(skeleton, "ball")].position.z(), near(7, 1e-6));
    CHECK((hook_at_end(asset) - Vec3(0.25, 1.5, 2)).norm() < 1e-5);
}

TEST_CASE("a BVH without motion is a rig") {
    const std::string text = crane();
    const Asset asset = read_bvh(text.substr(0, text.find("MOTION")));
    CHECK(asset.body.skeleton.size() == 2);
    CHECK(asset.clips.empty());
}

TEST_CASE("what is wrong with a BVH is told with its line") {
    const auto check = [](const Edits& edits, int line, const std::string& cause) {
        const Diagnostic found = refusal_of_bvh(crane(edits));
        CHECK_THAT(found.message, has_text(cause));
        CHECK(found.span.file == "take.bvh");
        CHECK(found.span.line == line);
    };
    check({{"90 0", "90"}}, 20, "8 numbers, but the hierarchy has 9 channels");
    check({{"90 0", "90 0 0"}, {"\n", "\r\n"}}, 20, "10 numbers");
    check({{" 0\n0.25", "\n0 0.25"}}, 19, "8 numbers");
    check({{"0\n0.25", "0 0.25"}, {"Frames: 2", "Frames: 1"}}, 19, "18 numbers");
    check({{"0.25", "nan"}}, 20, "expected a number");
    check({{"0.25 0", "0.25,0"}}, 20, "0.25,0");
    check({{"0.25", "1e30"}}, 20, "smaller number");
    check({{"0.0333333", "0"}}, 18, "frame time");
    check({{"CHANNELS 3", "CHANNELS 4"}}, 9, "says 4, but names 3");
    check({{" {\n  OFFSET", "  OFFSET"}}, 7, "{");
    check({{" }\n}", " }"}}, 15, "\"base\"");
}

TEST_CASE("a BVH that is cut inside a row or before it, or is nested without end, is refused") {
    const std::string text = crane();
    for (std::size_t size = 0; size < text.find("\n0.25"); ++size) {
        if (size + 1 == text.find("MOTION") || size == text.find("MOTION")) continue;
        CHECK(refusal_of_bvh(text.substr(0, size)).code == Code::InvalidRig);
    }
    std::string deep = "HIERARCHY ROOT a { OFFSET 0 0 0 ";
    for (int depth = 0; depth < 100'000; ++depth) deep += "JOINT b { OFFSET 0 0 0 ";
    CHECK_THAT(refusal_of_bvh(deep).message, has_text("nested"));
}

}  // namespace animspec::test
