#include "formats/fbx/sketch.hpp"
#include "formats/gltf/asset.hpp"
#include "formats/gltf/document.hpp"
#include "support/scratch.hpp"

namespace animspec::test {
namespace {

std::string element(const std::string& type, const std::string& mapping, const std::string& arrays) {
    return "LayerElement" + type + ": 0 {\nMappingInformationType: \"" + mapping +
           "\"\nReferenceInformationType: \"IndexToDirect\"\n" + arrays + "}\n";
}

/// A unit square of two triangles. Returns its geometry; its model's id is one less.
int add_square(FbxSketch& file, int parent, const std::string& elements = "",
               const std::string& properties = "") {
    return file.add_to(file.add_to(parent, "Model/Mesh", "square", properties), "Geometry/Mesh", "", "",
                       array("Vertices", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}) +
                           array("PolygonVertexIndex", {0, 1, -3, 0, 2, -4}) + elements);
}

Numbers moved_up(double height) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, height, 0, 1};
}

Vec3 vector_of(const std::array<float, 3>& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

/// Its length is twice the area, if all triangles face one way.
Vec3 facing_of(const AssetSurface& surface, bool unsigned_areas = false) {
    Vec3 sum = Vec3::Zero();
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return vector_of(surface.vertices[surface.indices[i + k]].position);
        };
        const Vec3 normal = (corner(1) - corner(0)).cross(corner(2) - corner(0));
        sum += unsigned_areas ? normal.cwiseAbs() : normal;
    }
    return sum;
}

TEST_CASE("a concave FBX polygon is filled without overlap, from any first corner") {
    for (int first = 0; first < 6; ++first) {
        Numbers corners;
        for (int i = 0; i < 6; ++i) corners.push_back((first + i) % 6);
        corners.back() = -1 - corners.back();
        FbxSketch file;
        file.add_to(file.add_to(0, "Model/Mesh", "ell"), "Geometry/Mesh", "", "",
                    array("Vertices", {0, 0, 0, 3, 0, 0, 3, 1, 0, 1, 1, 0, 1, 3, 0, 0, 3, 0}) +
                        array("PolygonVertexIndex", corners));
        const AssetSurface surface = read_fbx(file.text()).meshes.at(0).surfaces.at(0);
        check_near(facing_of(surface), {0, 0, 10});
        check_near(facing_of(surface, true), {0, 0, 10});
        check_near(vector_of(surface.vertices[0].normal), Vec3::UnitZ());
    }
}

TEST_CASE("an FBX mesh keeps its materials, normals, UVs and colours, however they are mapped") {
    FbxSketch file;
    const int model =
        add_square(
            file, 0,
            element("Material", "ByPolygon", array("Materials", {1, 0})) +
                element("Normal", "AllSame", array("Normals", {0, 2, 0})) +
                element("UV", "ByPolygonVertex",
                        array("UV", {0, 0, 0.5, 0.25}) + array("UVIndex", {0, 0, 0, 1, -1, 0})) +
                element("Color", "ByVertice",
                        array("Colors", {1, 0, 0, 1, 0, 0, 1, 1}) + array("ColorIndex", {0, 0, 0, 1}))) -
        1;
    file.add_to(model, "Material", "red",
                property("DiffuseColor", Vec3(1, 0, 0)) + setting("DiffuseFactor", 0.5));
    file.add_to(model, "Material", "plain");
    const Asset asset = read_fbx(file.text());
    REQUIRE(asset.meshes.at(0).surfaces.size() == 2);
    const AssetSurface& red = asset.meshes[0].surfaces[0];
    check_near(vector_of(asset.materials.at(red.material).colour), {0.5, 0, 0});
    check_near(vector_of(red.vertices.at(2).position), {0, 1, 0});
    check_near(vector_of(red.vertices[0].normal), Vec3::UnitY());
    CHECK(red.uvs == std::vector<std::array<float, 2>>{{0.5, 0.75}, {0, 1}, {0, 1}});
    CHECK(red.colours.at(2) == std::array<float, 4>{0, 0, 1, 1});
}

TEST_CASE("a geometric transform moves the mesh alone, and a mirroring one keeps its outside out") {
    FbxSketch file;
    const int model = add_square(file, 0, "",
                                 property("GeometricTranslation", Vec3(0, 0, 2)) +
                                     property("GeometricScaling", Vec3(-1, 1, 1))) -
                      1;
    file.bone("child", model);
    const Asset asset = read_fbx(file.text());
    const AssetSurface& surface = asset.meshes.at(0).surfaces.at(0);
    check_near(vector_of(surface.vertices.at(1).position), {-1, 0, 2});
    check_near(facing_of(surface), {0, 0, 2});
    check_near(played_point(asset, "child", 0), Vec3::Zero());
}

TEST_CASE("an FBX skin rests as it was bound, with each vertex's four strongest weights") {
    FbxSketch file;
    const int root = file.bone("root");
    const int skin = file.add_to(add_square(file, 0), "Deformer/Skin", "");
    for (const double weight : {3, 1, 5, 2, 4}) {
        const int cluster = file.add_to(skin, "Deformer/Cluster", "", "",
                                        array("Indexes", {0}) + array("Weights", {weight}) +
                                            array("Transform", moved_up(7 - weight)) +
                                            array("TransformLink", moved_up(weight)));
        file.connect(file.bone("bone", root), cluster);
    }
    const Asset asset = read_fbx(file.text());
    const std::vector<SkinnedVertex>& vertices = asset.meshes.at(0).surfaces.at(0).vertices;
    check_near(vector_of(vertices[0].position), {0, 7, 0});
    for (int slot = 0; slot < 4; ++slot) {
        CHECK_THAT(vertices[0].weights[slot], near((5.0 - slot) / 14, 1e-6));
        check_near(asset.body.skeleton.rest_position(vertices[0].bones[slot]), {0, 5.0 - slot, 0});
    }
    CHECK(vertices[1].weights[0] == 1);
    CHECK(asset.body.skeleton[vertices[1].bones[0]].name == "root");
}

TEST_CASE("FBX blend shapes become morphs with their names, weights and curves") {
    FbxSketch file;
    const int bone = file.bone("head");
    const auto add_channel = [&file](int mesh, const std::string& name, const Numbers& stops,
                                     double percent) {
        const int channel =
            file.add_to(file.add_to(mesh, "Deformer/BlendShape", "face"), "Deformer/BlendShapeChannel",
                        "face." + name, setting("DeformPercent", percent), array("FullWeights", stops));
        for (const double stop : stops)
            file.add_to(channel, "Geometry/Shape", "", "",
                        array("Indexes", {2}) + array("Vertices", {0, 0, stop}));
        return channel;
    };
    // The skinned mesh comes first in the FBX, and last in the glTF.
    const int skinned = add_square(file, bone);
    file.connect(bone, file.add_to(file.add_to(skinned, "Deformer/Skin", ""), "Deformer/Cluster", ""));
    const int smile = add_channel(skinned, "smile", {50, 100}, 0);
    add_channel(add_square(file, bone, "", property("Lcl Scaling", Vec3(2, 2, 2))), "blink", {100}, 30);
    const int layer = file.take(0, 1);
    file.animate(layer, smile, "DeformPercent", "DeformPercent", {{0, 0}, {1, 100}});
    file.animate(layer, bone, "Visibility", "Visibility", {{0, 0}, {1, 1}});
    file.animate(layer, bone, "Unchanged", "Unchanged", {{0, 1}, {1, 1}});

    const Asset asset = read_fbx(file.text());
    const MorphTarget& blink = asset.meshes.at(0).surfaces.at(0).targets.at(0);
    CHECK(blink.vertices == std::vector<std::uint32_t>{2});
    check_near(vector_of(blink.offsets.at(0)), {0, 0, 200});

    const gltf::Document document = gltf::Document::parse(gltf::asset_to_glb(asset), "rig.glb");
    const Morphs& morphs = document.model().morphs;
    REQUIRE(morphs.size() == 3);
    CHECK(morphs[0].name == "blink");
    CHECK(morphs[0].rest == 0.3F);
    const Animation clip = document.read_clip(0);
    std::map<std::string, double> weights;
    for (const MorphTrack& track : clip.morphs) weights[morphs[track.morph].name] = track.at(0.7);
    CHECK_THAT(weights.at("smile@50"), near(0.6, 1e-6));
    CHECK_THAT(weights.at("smile"), near(0.4, 1e-6));
    CHECK(clip.unread == std::vector<std::string>{"head.Visibility"});
}

TEST_CASE("an FBX texture is taken from the file itself, or else from beside it") {
    const std::string png = "\x89PNG\r\n\x1A\n";
    const Scratch scratch;
    scratch.write("skin.png", png + "beside");
    const auto image_with = [&](const std::string& content) {
        FbxSketch file;
        const int model = add_square(file, 0, element("UV", "AllSame", array("UV", {0, 0}))) - 1;
        const int material = file.add_to(model, "Material", "skin");
        const std::string path = "RelativeFilename: \"C:\\art\\skin.png\"\n";
        file.connect(file.add("Texture", "", "", path), material, "DiffuseColor");
        file.add_to(file.last_id, "Video", "", "", path + content);
        const Asset asset = read_fbx(file.text(), scratch / "rig.fbx");
        return asset.images.at(asset.materials.at(0).image.value()).bytes;
    };
    CHECK(image_with("Content: ,\n\"iVBORw==\",\n\"DQoaCg==\"\n") == png);
    CHECK(image_with("") == png + "beside");
}

TEST_CASE(
    "embedded FBX textures that state one path stay apart, and one without content shares the first's") {
    FbxSketch file;
    for (const std::string content : {"\"iVBORw0KGgpB\"", "\"iVBORw0KGgpC\"", ""}) {
        const int material = file.add_to(
            add_square(file, 0, element("UV", "AllSame", array("UV", {0, 0}))) - 1, "Material", "");
        file.connect(file.add("Texture", ""), material, "DiffuseColor");
        file.add_to(file.last_id, "Video", "", "", "Filename: \"packed\"\nContent: ," + content + "\n");
    }
    const Asset asset = read_fbx(file.text());
    std::string endings;
    for (const AssetMaterial& material : asset.materials)
        endings += asset.images.at(material.image.value()).bytes.back();
    CHECK(endings == "ABA");
}

}  // namespace
}  // namespace animspec::test
