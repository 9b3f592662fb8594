#include "formats/gltf/sketch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("a file that is not a whole glTF 2 file is refused with the cause") {
    const std::string whole = Sketch().glb();
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "empty"},
        {whole.substr(0, whole.size() / 2), "truncated"},
        {"glTF", "truncated"},
        {R"({"asset":{)", "truncated"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"Kaydara FBX Binary  ", "FBX"},
        {"BLENDER-v304", ".blend"},
        {"PK\x03\x04", "zip"},
        {"\n<!DOCTYPE html>", "HTML"},
        {"glTF" + word(1) + word(12), "glTF 1"},
        {R"({"asset":{"version":"1.0"},"nodes":{}})", "glTF 1"},
        {R"({"nodes":[{"scale":[NaN,1,1]}]})", "damaged"},
        {R"({"extras":)" + std::string(200000, '['), "limit-exceeded"},
    };
    for (const auto& row : cases)
        CHECK_THAT(refusal([&] { Document::parse(row.first, "rig.glb"); }), has_text(row.second));
}

TEST_CASE("broken structure is refused with its place") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("nodes":[])", "no nodes"},
        {R"("nodes":[{"children":[1]},{"children":[0]}])", "cycle"},
        {R"("nodes":[{"children":[0]}])", "cycle"},
        {R"("nodes":[{"children":[2]},{"children":[2]},{}])", "in nodes[2], the node has two parents"},
        {R"("nodes":[{"children":[7]}])", "index 7"},
        {R"("nodes":[{"rotation":[0,1]}])", "4 finite numbers"},
        {R"("nodes":[{"rotation":[0,0,0,0]}])", "is zero"},
        {R"("nodes":[{"scale":[1e300,1,1]}])", "finite"},
        {R"("nodes":[{"name":3}])", "must be text"},
        {R"("nodes":[{"mesh":0}])", "\"mesh\""},
        {R"("nodes":[{}],"skins":[{"joints":[-1]}])", "skins[0]"},
        {R"("nodes":[{}],"scenes":[{"nodes":[1]}])", "scenes[0]"},
        {R"("nodes":[{}],"buffers":[{"byteLength":4,"uri":"gone.bin"}])", "\"gone.bin\", which is missing"},
        {R"("nodes":[{}],"buffers":[{"byteLength":4,"uri":"https://rigs.invalid/a.bin"}])", "never fetched"},
        {R"("nodes":[{}],"buffers":[{"byteLength":4,"uri":"data:;base64,AA=="}])", "truncated"},
    };
    for (const auto& row : cases)
        CHECK_THAT(refusal([&] { Sketch(row.first).open(); }), has_text(row.second));

    Sketch deep;
    for (int node = 1; node < 5000; ++node) deep.json["nodes"][node]["children"] = {node + 1};
    deep.json["nodes"].push_back(Json::object());
    CHECK_THAT(refusal([&] { deep.open(); }), has_text("limit-exceeded"));
}

TEST_CASE("an accessor must lie inside its view, however large its count") {
    for (const std::uint64_t count : {2ULL, 0xffffffffULL, 0x4000000000000001ULL}) {
        Sketch sketch;
        sketch.add("MAT4", count, std::vector<float>(16, 1.0F));
        sketch.json["skins"] = Json::parse(R"([{"joints":[0],"inverseBindMatrices":0}])");
        CHECK_THAT(refusal([&] { sketch.open().to_glb({}, {.mesh = false}); }), has_text("in accessors[0]"));
    }
}

TEST_CASE("every node is a bone, depth first, also when two share a name") {
    const Sketch sketch(R"("skins":[{"joints":[0]}],"nodes":[
        {"name":"arm","translation":[0,1,0],"rotation":[0,0,0,2],"extras":{"tail":[0,3,0]}},
        {"name":"arm","children":[0],"scale":[2,2,2]},{}])");
    const Document document = Document::parse("\xef\xbb\xbf" + sketch.json.dump(), "rig.gltf");
    const Skeleton& skeleton = document.model().skeleton;
    REQUIRE(skeleton.size() == 3);
    CHECK(skeleton[0].node == 1);
    CHECK_FALSE(skeleton[0].is_joint);
    CHECK(skeleton[1].is_joint);
    CHECK(skeleton[1].rest.rotation.w() == 1);
    CHECK(close_to(skeleton[1].tail.value_or(Vec3::Zero()), {0, 3, 0}));
    CHECK(close_to(skeleton.rest_position(1), {0, 2, 0}));
    CHECK(Sketch::of_glb(document.to_glb({slide("s")}))
              .json["animations"][0]["channels"][0]["target"]["node"] == 0);
}

TEST_CASE("a matrix decomposes exactly, mirrored or flattened") {
    Dice dice(1);
    for (int trial = 0; trial < 60; ++trial) {
        Vec3 scale = dice.point(3);
        if (trial % 4 == 0) scale[trial % 3] = 0;
        if (trial % 8 == 0) scale[(trial + 1) % 3] = 0;
        const Mat3 linear = dice.rotation().toRotationMatrix() * scale.asDiagonal();
        Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
        matrix.topLeftCorner<3, 3>() = linear;
        Sketch sketch;
        sketch.json["nodes"][1]["matrix"] = std::vector<double>(matrix.data(), matrix.data() + 16);
        const std::string glb = sketch.open().to_glb({slide("s")});
        CHECK_FALSE(Sketch::of_glb(glb).json["nodes"][1].contains("matrix"));
        CHECK((Document::parse(glb, "out").model().skeleton.rest_world()[1].linear - linear).norm() < 1e-9);
    }
}

TEST_CASE("the two VRM versions face opposite ways and name the thumb differently") {
    const std::string nodes = R"("nodes":[{},{"children":[0]}],)";
    const Model zero =
        Sketch(nodes + R"("extensions":{"VRM":{"humanoid":{"humanBones":[{"bone":"hips","node":1},
        {"bone":"leftThumbProximal","node":0},{"bone":"neck","node":-1}]}}})")
            .open()
            .model();
    CHECK(zero.declared_roles ==
          std::map<Role, BoneIndex>{{{Part::Hips}, 0}, {{Part::Thumb1, Side::Left}, 1}});
    CHECK(close_to(zero.declared_forward.value_or(Vec3::Zero()), {0, 0, -1}));

    const Model one = Sketch(nodes + R"("extensions":{"VRMC_vrm":{"humanoid":{"humanBones":{
        "rightThumbMetacarpal":{"node":1},"rightThumbProximal":{"node":0}}}}})")
                          .open()
                          .model();
    CHECK(one.declared_roles ==
          std::map<Role, BoneIndex>{{{Part::Thumb1, Side::Right}, 0}, {{Part::Thumb2, Side::Right}, 1}});
    CHECK(close_to(one.declared_forward.value_or(Vec3::Zero()), {0, 0, 1}));
}

TEST_CASE("damage anywhere in a file is a Failure and nothing worse") {
    Sketch sketch(
        R"("nodes":[{"children":[1],"mesh":0},{"scale":[1,2,3]}],"scenes":[{"nodes":[0]}],"skins":[{"joints":[1]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])");
    sketch.add("VEC3", 1, {1.0F, 2.0F, 3.0F});
    const Sketch whole = Sketch::of_glb(sketch.open().to_glb({slide("s")}));
    const Json leaves = whole.json.flatten();
    int refused = 0;
    for (const auto& leaf : leaves.items()) {
        for (Json::json_pointer place(leaf.key()); !place.empty(); place = place.parent_pointer()) {
            for (const Json& junk : Json::parse(R"([null, -1, 0, 99, 1e30, "x", [], {}, [[]]])")) {
                Sketch damaged = whole;
                damaged.json[place] = junk;
                refused += "accepted" != refusal([&] {
                               const Document document = damaged.open();
                               document.model().carried_vertices(0);
                               if (!document.clips().empty())
                                   sample(document.model().skeleton, document.read_clip(0).tracks, 0.5);
                               document.to_glb({slide("s", 2, {0})});
                               document.to_glb({}, {.mesh = false});
                           });
            }
        }
    }
    CHECK(refused > 500);
}

TEST_CASE("a file that needs a newer glTF or an unknown extension is refused") {
    const auto verdict = [](const char* key, const Json& value) {
        Sketch sketch;
        sketch.json[key] = value;
        return refusal([&] { Document::parse(sketch.glb(), "rig.glb"); });
    };
    CHECK(verdict("asset", {{"version", "2.1"}, {"minVersion", "2.0"}}) == "accepted");
    CHECK_THAT(verdict("asset", {{"version", "2.1"}, {"minVersion", "2.1"}}), has_text("2.1"));
    CHECK(verdict("extensionsRequired", Json::array({"KHR_materials_unlit"})) == "accepted");
    CHECK_THAT(verdict("extensionsRequired", Json::array({"ACME_bones"})), has_text("ACME_bones"));
}

}  // namespace animspec::test
