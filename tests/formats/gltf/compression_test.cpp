#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "formats/gltf/meshopt_attributes.hpp"
#include "formats/gltf/sketch.hpp"

namespace animspec::test {
namespace {

/// One triangle whose first corner follows bone 0, and the others bone 1.
Sketch draco_sketch() {
    constexpr std::array<std::array<float, 3>, 3> kCorners{{{0, 0, 0}, {1, 2, 0}, {0, 2, 3}}};
    constexpr std::array<std::uint8_t, 4> kFirst{0, 0, 0, 0};
    constexpr std::array<std::uint8_t, 4> kSecond{1, 0, 0, 0};
    constexpr std::array<float, 4> kWeights{1, 0, 0, 0};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const draco::FaceIndex face(0);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), face,
        kCorners[0].data(), kCorners[1].data(), kCorners[2].data());
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8), face, kFirst.data(),
        kSecond.data(), kSecond.data());
    builder.SetPerFaceAttributeValueForFace(
        builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32), face, kWeights.data());
    draco::EncoderBuffer stream;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &stream).ok());

    Sketch sketch(R"("nodes":[{"children":[1]},{},{"mesh":0,"skin":0}],"skins":[{"joints":[0,1]}],
        "extensionsRequired":["KHR_draco_mesh_compression"],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"indices":3,"extensions":
            {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}}}]}],
        "accessors":[{"type":"VEC3","componentType":5126,"count":3},{"type":"VEC4","componentType":5123,"count":3},
                     {"type":"VEC4","componentType":5126,"count":4},{"type":"SCALAR","componentType":5123,"count":3}])");
    sketch.add_view({stream.data(), stream.size()});
    return sketch;
}

/// A mesh whose positions are `count` rows in one meshopt stream.
Sketch meshopt_sketch(const std::string& stream, std::size_t count, const char* filter = "NONE") {
    Sketch sketch(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])");
    sketch.add("VEC3", count, std::vector<char>(stream.begin(), stream.end()));
    Json compressed = sketch.json["bufferViews"][0];
    compressed.update({{"mode", "ATTRIBUTES"}, {"count", count}, {"byteStride", 12}, {"filter", filter}});
    sketch.json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 12 * count}, {"extensions", {{"KHR_meshopt_compression", compressed}}}};
    sketch.json["buffers"][1] = {{"byteLength", 12 * count}};
    return sketch;
}

/// Two rows, with each kind of column and each kind of channel.
std::string stream_of_version_1() {
    using Bytes = std::vector<std::uint8_t>;
    return packed(Bytes{0xA1, 0b10'01'00'11, 0b10'10'10'01, 0b10'10'10'00}) +
           // Bytes: literal +1 -1; one-bit fields, the second for a whole +100; two-bit fields of -1 +1.
           packed(Bytes{2, 1, /**/ 1, 0b10, 0, 200, /**/ 1, 0b01'10'00'00, 0, 0, 0}) +
           // Shorts: a group of whole bytes, +1 and +2.
           packed(Bytes{3, 2, 4}) + std::string(14, '\0') +
           // Flipped bits: four-bit fields, the second for a whole 0x30.
           packed(Bytes{3, 0x1F, 0, 0, 0, 0, 0, 0, 0, 0x30}) +
           // The tail: padding, the row before the first, and the channels' modes.
           std::string(9, '\0') + packed<std::uint32_t>({0x05050505, 0x000700FF, 0x3F800000}) +
           packed(Bytes{0, 1, 0x42});
}

}  // namespace

TEST_CASE("a Draco mesh carries its vertices and is drawn, even where an accessor misstates its count") {
    const Document compressed = draco_sketch().open();
    const Document plain = Document::parse(compressed.decoded_glb().value_or(""), "plain.glb");
    CHECK_FALSE(plain.decoded_glb());
    for (const Document& document : {compressed, plain}) {
        const std::vector<Vec3> carried = document.model().carried_vertices(1);
        REQUIRE(carried.size() == 2);
        CHECK(close_to(carried[0] + carried[1], {1, 4, 3}));
        CHECK(document.scene().surfaces.at(0).triangles.size() == 3);
    }
}

TEST_CASE("a Draco mesh that cannot be decoded is an error") {
    Sketch cut = draco_sketch();
    cut.json["bufferViews"][0]["byteLength"] = 20;
    CHECK_THAT(refusal([&] { cut.open().model().carried_vertices(0); }),
               has_text("\"rig.glb\": the Draco data"));
    CHECK_THAT(refusal([&] { cut.open().scene(); }), has_text("damaged"));

    Sketch lacking = draco_sketch();
    lacking.json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["attributes"]
                ["POSITION"] = 9;
    CHECK_THAT(refusal([&] { lacking.open().scene(); }), has_text("does not hold"));
}

TEST_CASE("version 1 of meshopt's attributes is decoded, and no shorter or longer stream is") {
    const std::string stream = stream_of_version_1();
    std::string rows(24, '\0');
    REQUIRE(gltf::decode_attributes_v1(stream, 12, rows));
    CHECK(rows ==
          packed<std::uint32_t>({0x05040506, 0x00070100, 0x2F800000, 0x05056905, 0x00070102, 0x2F800003}));
    for (std::size_t size = 0; size < stream.size(); ++size)
        CHECK_FALSE(gltf::decode_attributes_v1(stream.substr(0, size), 12, rows));
    CHECK_FALSE(
        gltf::decode_attributes_v1(std::string(stream).insert(stream.size() - 24, 1, '\0'), 12, rows));
    CHECK(meshopt_sketch(stream, 2).open().model().carried_vertices(0).size() == 2);
}

TEST_CASE("meshopt's colours are widened from their own number of bits") {
    std::string bytes = packed<std::int8_t>({8, 2, -3, 0b1111, /**/ 100, 0, 0, -128});
    gltf::unfilter_colours(bytes, 4);
    CHECK(bytes == packed<std::uint8_t>({13 * 17, 5 * 17, 9 * 17, 255, /**/ 100, 100, 100, 0}));
    std::string shorts = packed<std::int16_t>({200, -50, 5, 0xFF});
    gltf::unfilter_colours(shorts, 8);
    CHECK(shorts == packed<std::uint16_t>({145 * 257, 205 * 257, 245 * 257, 65535}));
}

TEST_CASE("a meshopt mesh that cannot be decoded is an error that says why") {
    const auto cause = [](const Sketch& sketch) {
        return refusal([&] { sketch.open().model().carried_vertices(0); });
    };
    const std::string stream = stream_of_version_1();
    CHECK_THAT(cause(meshopt_sketch("\xA2" + stream.substr(1), 2)), has_text("version 2"));
    CHECK_THAT(cause(meshopt_sketch(stream.substr(0, 40), 2)), has_text("damaged"));
    CHECK_THAT(cause(meshopt_sketch(stream, 2, "SEPIA")), has_text("SEPIA"));
    CHECK_THAT(cause(meshopt_sketch(stream, 300'000'000)), has_text("too large"));
}

}  // namespace animspec::test
