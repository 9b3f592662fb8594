#include <future>

#include "formats/gltf/sidecars.hpp"
#include "formats/gltf/sketch.hpp"
#include "support/dice.hpp"
#include "support/scratch.hpp"

namespace animspec::test {
namespace {

std::string recompiled(const std::string& glb, const Animation& clip) {
    return Document::parse(glb, "clip.glb").to_glb({clip});
}

}  // namespace

TEST_CASE("what tinygltf would alter is kept whole") {
    Sketch sketch(
        R"("nodes":[{"extras":{"id":1700000000000,"none":null,"empty":{},"list":[1,null,[],2.5]}},{}],
        "skins":[{"joints":[1],"extras":{"text":"é"}}],"unknown":[1],
        "cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.1}}])");
    sketch.add_channel(0, "pointer", sketch.add("SCALAR", 1, {0.0F}), 0);
    sketch.json["accessors"][0]["extensions"]["ACME_tag"] = Json::object();
    const std::string chunk = word(4) + "ACMEdata";
    const std::string glb = recompiled(glb_of(sketch.json.dump(), sketch.binary, chunk), slide("s"));

    const Sketch out = Sketch::of_glb(glb);
    for (const char* key : {"nodes", "skins", "unknown", "cameras"}) CHECK(out.json[key] == sketch.json[key]);
    for (const char* key : {"animations", "accessors", "bufferViews"})
        CHECK(out.json[key][0] == sketch.json[key][0]);
    CHECK(out.binary.starts_with(sketch.binary));
    CHECK(glb.ends_with(chunk));
}

TEST_CASE("a file's items keep their own text, unless they are indented") {
    const std::string node = R"({"name":"}\"{","extras":{"a":[{"b":1.50}]}})";
    // Of two lists with one name, the later counts.
    const std::string members = R"("nodes":[{},{},{}],"extras":{"x":{"y":{}}},"nodes":[)" + node + ",{}]}";
    CHECK_THAT(recompiled(glb_of(R"({"asset":{"version":"2.0"},)" + members), slide("s")),
               has_text(R"("nodes":[)" + node + ",{}],"));
    CHECK_THAT(recompiled("{\n\t"
                          R"("asset": {"version": "2.0"}, "nodes": [{"name": "a"}, {}]})",
                          slide("s")),
               has_text(R"("nodes":[{"name":"a"},{}],)"));
}

TEST_CASE("a file's pieces outlive the document and the clip that they came from") {
    Sketch sketch;
    sketch.add_view("the rig's own bytes");
    const gltf::GlbBytes glb = sketch.open().to_glb_pieces({slide("s")});
    CHECK(Sketch::of_glb(glb.joined()).view(0) == "the rig's own bytes");
    CHECK(Document::parse(glb.joined(), "out").read_clip(0).tracks.at(0).values ==
          slide("s").tracks[0].values);
}

TEST_CASE("16-bit rotations take half the bytes and read back exactly") {
    const Track turn{
        .bone = 1, .times = {0}, .values = {-1, 0, 100.0F / kStepsIn16Bits, 0}, .is_16_bit = true};
    const std::string glb = recompiled(Sketch().glb(), {"turn", {turn}});
    CHECK(Sketch::of_glb(glb).binary.substr(sizeof(float)) == packed<std::int16_t>({-32767, 0, 100, 0}));
    CHECK(Document::parse(glb, "out").read_clip(0).tracks.at(0).values == turn.values);
}

TEST_CASE("a new clip reads back exactly, with equal times shared and bounded") {
    Animation clip = slide("a \"b\"", 3, {0, 1});
    clip.extras = Value::Dict{{"id", std::int64_t{1700000000000}}, {"events", Value::List{}}, {"fps", 29.97}};
    const std::string glb = recompiled(Sketch().glb(), clip);
    const Animation back = Document::parse(glb, "out").read_clip(0);
    CHECK(back.name == clip.name);
    CHECK(back.extras == clip.extras);
    CHECK(back.tracks.at(1).values == clip.tracks[1].values);
    const Json accessors = Sketch::of_glb(glb).json["accessors"];
    CHECK(accessors.size() == 3);
    CHECK(accessors[0]["min"] == Json{0});
    CHECK(accessors[0]["max"] == Json{2});
}

TEST_CASE("a clip without tracks is still a valid clip, and keys out of order are refused") {
    CHECK(Document::parse(recompiled(Sketch().glb(), {.name = "still"}), "out").read_clip(0).tracks.size() ==
          1);
    Animation clip = slide("s");
    clip.tracks[0].times = {1, 1};
    CHECK_THAT(refusal([&] { recompiled(Sketch().glb(), clip); }), has_text("out of order"));
}

TEST_CASE("buffers and images are embedded byte for byte") {
    const Scratch scratch;
    const std::string picture = "RIFF1234WEBPpixels";
    const std::vector<Path> sidecars{scratch.write("my data/a.bin", "abcde"),
                                     scratch.write("maps/skin.png", picture)};
    const Sketch sketch(R"("nodes":[{},{}],"images":[{"uri":"maps\\skin.png","name":"skin"}],
        "buffers":[{"uri":"my%20data/a.bin","byteLength":5},{"uri":"data:application/octet-stream;base64,d3h5eg==","byteLength":4}],
        "bufferViews":[{"buffer":1,"byteOffset":1,"byteLength":3},{"buffer":0,"byteLength":5}])");
    const Path rig = scratch.write("rig.gltf", sketch.json.dump());
    CHECK(std::ranges::is_permutation(gltf::find_sidecars(sketch.json.dump(), rig), sidecars));

    const Sketch out = Sketch::of_glb(Document::read(rig).to_glb({slide("s")}));
    CHECK(out.view(0) == "xyz");
    CHECK(out.view(1) == "abcde");
    CHECK(out.view(2) == picture);
    CHECK(out.json["images"][0] == Json{{"name", "skin"}, {"bufferView", 2}, {"mimeType", "image/webp"}});
    CHECK(out.json["buffers"] == Json::array({{{"byteLength", out.binary.size()}}}));

    std::filesystem::remove(sidecars[1]);
    CHECK_THAT(refusal([&] { Document::read(rig).to_glb({}); }), has_text("which is missing"));
    CHECK(refusal([&] { Document::read(rig).to_glb({}, {.mesh = false}); }) == "accepted");
}

TEST_CASE("a matrix with shear is kept, and refused only on an animated node") {
    const Sketch sketch(R"("nodes":[{},{"name":"leaning","matrix":[1,0,0,0,0.5,1,0,0,0,0,1,0,0,0,0,1]}])");
    CHECK(Sketch::of_glb(recompiled(sketch.glb(), slide("s", 2, {0}))).json["nodes"] == sketch.json["nodes"]);
    CHECK_THAT(refusal([&] { recompiled(sketch.glb(), slide("s")); }), has_text("\"leaning\""));
}

TEST_CASE("recompiling in place gives the same bytes, wherever the clip is in the file") {
    const std::vector<Animation> clips{slide("a", 5), slide("b", 9, {0, 1}), slide("c")};
    const std::string glb = Sketch().open().to_glb(clips);
    for (const Animation& clip : clips) CHECK(recompiled(glb, clip) == glb);
}

TEST_CASE("clips that keep changing size neither pile up nor harm each other") {
    std::vector<Animation> clips{slide("a", 40, {0, 1}), slide("b", 40, {0, 1}), slide("c", 40, {0, 1})};
    std::string glb = Sketch().open().to_glb(clips);
    const std::size_t full_size = glb.size();
    Dice dice(2);
    for (int round = 0; round < 100; ++round) {
        Animation& changed = clips[static_cast<int>(dice.between(0, 3))];
        const int keys = static_cast<int>(dice.between(1, 40));
        changed = keys % 2 == 0 ? slide(changed.name, keys) : slide(changed.name, keys, {0, 1});
        glb = recompiled(glb, changed);
        const Document document = Document::parse(glb, "out");
        REQUIRE(document.clips().size() == 3);
        for (std::size_t i = 0; i < 3; ++i)
            REQUIRE(document.read_clip(i).tracks.back().values == clips[i].tracks.back().values);
        REQUIRE(glb.size() < 2 * full_size);
    }
}

TEST_CASE("a replaced clip's data stays if another clip or an extension refers to it") {
    Sketch sketch;
    sketch.add<float>("SCALAR", 1, {7});
    sketch.add_channel(0, "scale", 0, sketch.add<float>("VEC3", 1, {1, 2, 3}));
    sketch.add_channel(1, "scale", 0, sketch.add<float>("VEC3", 1, {4, 5, 6}));
    sketch.json["animations"][0]["name"] = "old";
    sketch.json["nodes"][0]["extensions"]["ACME_curve"]["points"] = 1;
    const Sketch out = Sketch::of_glb(recompiled(sketch.glb(), slide("old", 1)));
    CHECK(out.json["animations"].size() == 2);
    CHECK(out.binary.starts_with(sketch.binary));
    for (int i = 0; i < 3; ++i) {
        CHECK(out.json["accessors"][i] == sketch.json["accessors"][i]);
        CHECK(out.view(i) == sketch.view(i));
    }
}

TEST_CASE("without the mesh, only nodes, skins, roles and the new clips are left") {
    Sketch sketch(
        R"("nodes":[{"mesh":0,"skin":0,"weights":[1],"extensions":{"EXT_mesh_gpu_instancing":{}}},{}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"materials":[{}],"skins":[{"joints":[1],"inverseBindMatrices":1}],
        "extensionsUsed":["VRM","EXT_mesh_gpu_instancing"],"extensionsRequired":["EXT_mesh_gpu_instancing"],
        "extensions":{"VRM":{"meta":{"title":"t","texture":0},"blendShapeMaster":{},"humanoid":{"humanBones":[]}}})");
    sketch.add<float>("VEC3", 1, {1, 2, 3});
    sketch.add("MAT4", 1, std::vector<float>(16, 3));
    sketch.add_channel(0, "scale", 0, 0);
    const Sketch out = Sketch::of_glb(sketch.open().to_glb({slide("s")}, {.mesh = false}));
    for (const char* key : {"meshes", "materials", "extensionsRequired"}) CHECK_FALSE(out.json.contains(key));
    CHECK(out.json["nodes"][0].empty());
    CHECK(out.json["animations"].size() == 1);
    CHECK(out.json["extensionsUsed"] == Json{"VRM"});
    CHECK(out.json["extensions"]["VRM"] ==
          Json::parse(R"({"meta":{"title":"t"},"humanoid":{"humanBones":[]}})"));
    CHECK(out.json["skins"][0]["inverseBindMatrices"] == 0);
    CHECK(out.view(0) == sketch.view(1));
}

TEST_CASE("threads that share a document write the same bytes") {
    const Document document = Sketch().open();
    std::vector<std::future<std::string>> results(4);
    for (auto& result : results)
        result = std::async(std::launch::async, [&] { return document.to_glb({slide("s")}); });
    for (auto& result : results) CHECK(result.get() == recompiled(Sketch().glb(), slide("s")));
}

}  // namespace animspec::test
