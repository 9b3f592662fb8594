#include <limits>

#include "formats/gltf/sketch.hpp"

namespace animspec::test {
namespace {

Sketch skinned_sketch() {
    Sketch sketch(R"("nodes":[{"children":[1],"translation":[10,0,0]},{"translation":[0,4,0],"children":[3]},
        {"mesh":0,"skin":0,"translation":[99,0,0]},{"mesh":1,"translation":[0,0,1]}],
        "skins":[{"joints":[0,1],"inverseBindMatrices":3}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]},
                  {"primitives":[{"attributes":{"POSITION":4}}]}])");
    sketch.add<float>("VEC3", 2, {0, 1, 0, 0, 3, 0});
    sketch.add<std::uint8_t>("VEC4", 2, {0, 0, 0, 0, 0, 1, 0, 0}, kByte);
    sketch.add<float>("VEC4", 2, {1, 0, 0, 0, 0.25, 0.75, 0, 0});
    sketch.add<float>("MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1});
    sketch.add<std::int16_t>("VEC3", 1, {2, 0, 0}, kShort);
    return sketch;
}

}  // namespace

TEST_CASE("a bone carries its skinned vertices and the rigid meshes that hang from it") {
    const Model model = skinned_sketch().open().model();
    REQUIRE(model.carried_vertices(0).size() == 1);
    CHECK(close_to(model.carried_vertices(0)[0], {10, 1, 0}));
    const std::vector<Vec3> carried = model.carried_vertices(1);
    REQUIRE(carried.size() == 2);
    CHECK(close_to(carried[0], {10, 4.5, 0}));
    CHECK(close_to(carried[1], {12, 4, 1}));
}

TEST_CASE("sparse weights decide which bone carries a vertex") {
    Sketch sketch = skinned_sketch();
    Json sparse{{"count", 1}};
    sparse["indices"] = {{"bufferView", sketch.add_view("\1")}, {"componentType", kByte}};
    sparse["values"]["bufferView"] = sketch.add_view(packed<float>({0.75, 0.25, 0, 0}));
    sketch.json["accessors"][2]["sparse"] = sparse;
    const std::vector<Vec3> carried = sketch.open().model().carried_vertices(0);
    REQUIRE(carried.size() == 2);
    CHECK(close_to(carried[1], {10, 3.5, 0}));
}

TEST_CASE("a mesh whose accessors hold no data carries no vertices") {
    Sketch sketch = skinned_sketch();
    sketch.json["accessors"][0].erase("bufferView");
    CHECK(sketch.open().model().carried_vertices(0).empty());
}

TEST_CASE("clips are read from splines, normalised integers and sparse accessors") {
    Sketch sketch;
    const std::size_t times = sketch.add<float>("SCALAR", 2, {1, 2});
    const std::size_t turns = sketch.add<std::int16_t>("VEC4", 2, {0, 0, 0, 32767, -32768, 0, 0, 0}, kShort);
    sketch.json["accessors"][turns]["normalized"] = true;
    sketch.add_channel(0, "rotation", times, turns, "STEP");
    sketch.add_channel(0, "scale", times, sketch.add("VEC3", 6, std::vector<float>(18, 2)), "CUBICSPLINE");
    Json sparse = Json::parse(R"({"type":"VEC3","componentType":5126,"count":2,"sparse":{"count":1}})");
    sparse["sparse"]["indices"] = {{"bufferView", sketch.add_view("\1")}, {"componentType", kByte}};
    sparse["sparse"]["values"]["bufferView"] = sketch.add_view(packed<float>({4, 0, 0}));
    sketch.json["accessors"].push_back(sparse);
    sketch.add_channel(0, "translation", times, sketch.json["accessors"].size() - 1);
    sketch.add_channel(0, "weights", sketch.add<float>("SCALAR", 2, {0.5, 3}), times);

    const Document document = sketch.open();
    const gltf::ClipInfo info = document.clips().at(0);
    CHECK(info.start_seconds == 0.5);
    CHECK(info.end_seconds == 3);
    CHECK(info.channels.has(1, Channel::Scale));
    const std::vector<Track> tracks = document.read_clip(0).tracks;
    REQUIRE(tracks.size() == 3);
    CHECK(tracks[0].values == std::vector<float>{0, 0, 0, 1, -1, 0, 0, 0});
    const Transform halfway = sample(document.model().skeleton, tracks, 1.5)[1];
    CHECK(halfway.rotation.w() == 1);
    CHECK(close_to(halfway.scale, {2, 2, 2}));
    CHECK(close_to(halfway.translation, {2, 0, 0}));
}

TEST_CASE("keys that cannot be sampled are refused, and a repeated time becomes a jump") {
    const auto read = [](const std::vector<float>& times, const std::vector<float>& values) {
        Sketch sketch;
        const std::size_t input = sketch.add("SCALAR", times.size(), times);
        sketch.add_channel(0, "translation", input, sketch.add("VEC3", values.size() / 3, values));
        return sketch.open().read_clip(0).tracks.at(0);
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_THAT(refusal([&] { read({1, 0}, {0, 0, 0, 1, 1, 1}); }), has_text("backward"));
    CHECK_THAT(refusal([&] { read({0, 1}, {0, 0, 0}); }), has_text("differ in number"));
    CHECK_THAT(refusal([&] { read({0}, {0, nan, 0}); }), has_text("finite"));
    CHECK_THAT(refusal([&] { read({nan}, {0, 0, 0}); }), has_text("finite"));
    CHECK(read({1, 1}, {0, 0, 0, 1, 1, 1}).times[1] > 1);
}

TEST_CASE("an accessor without data cannot ask for gigabytes") {
    Sketch sketch;
    sketch.json["accessors"] = Json::parse(R"([{"type":"SCALAR","componentType":5126,"count":4000000000}])");
    sketch.add_channel(0, "scale", 0, 0);
    CHECK_THAT(refusal([&] { sketch.open().clips(); }), has_text("limit-exceeded"));
}

TEST_CASE("meshopt data is decoded, and its fallback buffer survives writing") {
    // One 12-byte row: the header, a group of zero differences for each byte, and a tail that ends with the
    // row.
    const std::string stream = "\xa0" + std::string(12 + 20, '\0') + packed<float>({1, 2, 3});
    Sketch sketch;
    const std::size_t input = sketch.add<float>("SCALAR", 1, {0});
    const std::size_t output = sketch.add("VEC3", 1, std::vector<char>(stream.begin(), stream.end()));
    sketch.add_channel(0, "translation", input, output);
    Json compressed = sketch.json["bufferViews"][1];
    compressed.update({{"mode", "ATTRIBUTES"}, {"count", 1}, {"byteStride", 12}});
    sketch.json["bufferViews"][1] = {
        {"buffer", 1}, {"byteLength", 12}, {"extensions", {{"EXT_meshopt_compression", compressed}}}};
    sketch.json["buffers"][1] =
        Json::parse(R"({"byteLength":12,"extensions":{"EXT_meshopt_compression":{"fallback":true}}})");

    const std::string glb = sketch.open().to_glb({slide("s")});
    CHECK(Sketch::of_glb(glb).json["buffers"][1] == sketch.json["buffers"][1]);
    CHECK(Document::parse(glb, "out").read_clip(0).tracks.at(0).values == std::vector<float>{1, 2, 3});

    sketch.binary[4] = 0;
    CHECK_THAT(refusal([&] { sketch.open().read_clip(0); }), has_text("meshopt"));
}

TEST_CASE("a mannequin keeps its bone order, tails, facing and skin") {
    const BoneIndex second_parent = GENERATE(0, kNoBone);
    const Transform rest{.rotation = turn_about(Vec3::UnitX(), 1), .translation = {0, 1, 0}};
    const Mannequin mannequin{
        .name = "doll",
        .skeleton = Skeleton({{.name = "root", .is_joint = true},
                              {.name = "arm",
                               .parent = second_parent,
                               .rest = rest,
                               .node = 1,
                               .is_joint = true,
                               .tail = Vec3(0, 2, 0)}}),
        .surfaces = {{"skin",
                      {1, 0.5, 0},
                      {3, SkinnedVertex{{1, 2, 3}, {0, 0, 1}, {1, 0, 0, 0}, {1, 0, 0, 0}}},
                      {0, 1, 2}}},
        .forward = -Vec3::UnitX()};
    const Document document = Document::from_mannequin(mannequin);
    const Bone& arm = document.model().skeleton[1];
    CHECK(arm.name == "arm");
    CHECK(arm.parent == second_parent);
    CHECK(close_to(arm.tail.value_or(Vec3::Zero()), {0, 2, 0}));
    CHECK(close_to(document.model().carried_vertices(1).at(2), {1, 2, 3}));

    const std::string glb = document.to_glb({slide("s")});
    CHECK(close_to(Document::parse(glb, "out").model().declared_forward.value_or(Vec3::Zero()), {-1, 0, 0}));
    const Json json = Sketch::of_glb(glb).json;
    CHECK(json["materials"][0]["name"] == "skin");
    CHECK(json["skins"][0]["joints"] == Json{0, 1});
    CHECK(json["scenes"][0]["nodes"].size() == 2);
}

}  // namespace animspec::test
