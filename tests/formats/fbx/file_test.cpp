#include <zlib.h>

#include "formats/fbx/file/record.hpp"
#include "formats/fbx/sketch.hpp"
#include "formats/gltf/asset.hpp"

namespace animspec::test {
namespace {

/// Writes the tree of a text file in the binary form.
struct BinaryFbx {
    int version = 7400;
    bool deflates = false;
    bool is_big_endian = false;

    template <class T>
    std::string bytes_of(T number) const {
        std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
        if (is_big_endian) std::reverse(bytes.begin(), bytes.end());
        return bytes;
    }

    std::string sized(std::string_view bytes) const {
        return bytes_of<std::uint32_t>(bytes.size()).append(bytes);
    }
    std::string offset(std::uint64_t value) const {
        return version >= 7500 ? bytes_of(value) : bytes_of<std::uint32_t>(value);
    }
    std::string closing() const { return offset(0) + offset(0) + offset(0) + '\0'; }

    std::string array_of(std::string_view name, const Numbers& numbers) const {
        const char type = name == "KeyTime" ? 'l' : name == "KeyAttrDataFloat" ? 'f' : 'd';
        std::string data;
        for (const double number : numbers)
            data += type == 'l'   ? bytes_of<std::int64_t>(number)
                    : type == 'f' ? bytes_of<std::int32_t>(number)
                                  : bytes_of(number);
        if (deflates) {
            std::vector<Bytef> packed(compressBound(data.size()));
            uLongf size = packed.size();
            compress(packed.data(), &size, reinterpret_cast<const Bytef*>(data.data()), data.size());
            data.assign(packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(size));
        }
        return type + bytes_of<std::uint32_t>(numbers.size()) + bytes_of<std::uint32_t>(deflates) +
               sized(data);
    }

    std::string field_of(const fbx::Record& record, const fbx::Field& field) const {
        if (field.kind == fbx::Field::Kind::TextArray)
            return array_of(record.name, fbx::decode_text_array(field.bytes));
        if (field.bytes.starts_with("Class::"))
            return 'S' + sized(std::string(field.bytes.substr(7)) + '\0' + "\1Class");
        if (field.kind == fbx::Field::Kind::Text) return 'S' + sized(field.bytes);
        return field.number == std::floor(field.number) ? 'L' + bytes_of(field.whole)
                                                        : 'D' + bytes_of(field.number);
    }

    void append_children(const fbx::Record& parent, std::string& file) const {
        for (const fbx::Record& record : parent.children) {
            const std::size_t start = file.size();
            std::string fields;
            for (const fbx::Field& field : record.fields) fields += field_of(record, field);
            file += offset(0) + offset(record.fields.size()) + offset(fields.size()) +
                    static_cast<char>(record.name.size());
            file.append(record.name).append(fields);
            if (!record.children.empty()) append_children(record, file);
            file.replace(start, offset(0).size(), offset(file.size()));
        }
        file += closing();
    }

    std::string of(const std::string& text) const {
        std::string file = std::string("Kaydara FBX Binary  \0\x1A", 22) + static_cast<char>(is_big_endian) +
                           bytes_of(version);
        append_children(fbx::parse_text(text).root, file);
        return file;
    }
};

FbxSketch swinging_arm() {
    FbxSketch file;
    const int arm = file.bone("arm", file.bone("rig:root"), property("Lcl Translation", Vec3(0.5, -1e-3, 0)));
    file.animate(file.take(0, 1), arm, "Lcl Rotation", "Z", {{0, 0, 0x408, {90, -20}}, {1, 45.5}});
    return file;
}

Diagnostic refusal_of(const std::string& bytes) {
    try {
        read_fbx(bytes);
    } catch (const Failure& failure) {
        return failure.diagnostic();
    }
    return {};
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

TEST_CASE("every form of an FBX gives the same bytes") {
    const std::string text = swinging_arm().text();
    const std::string wanted = gltf::asset_to_glb(read_fbx(text));
    for (const std::string& form :
         {BinaryFbx{7100}.of(text), BinaryFbx{7400, true}.of(text), BinaryFbx{7700, true}.of(text),
          BinaryFbx{7500, false, true}.of(text), replaced(text, "\n", "\r\n"),
          replaced(text, "\n", " ; a note\r"), replaced(text, ",", ",\n\t")})
        CHECK(gltf::asset_to_glb(read_fbx(form)) == wanted);
}

TEST_CASE("an FBX may count time in longer ticks") {
    FbxSketch file;
    file.sections = "FBXHeaderExtension: {\nOtherFlags: {\nTCDefinition: 0\n}\n}\n";
    const double second = 141'120'000 / kTicksPerSecond;
    const int layer = file.take(0, second);
    file.animate(layer, file.bone("a"), "Lcl Translation", "X", {{0, 0}, {second, 1}});
    CHECK_THAT(read_fbx(file.text()).clips.at(0).end_seconds(), near(1, 1e-6));
}

TEST_CASE("an FBX that is cut anywhere is refused") {
    const std::string text = swinging_arm().text();
    const BinaryFbx binary{7500, true};
    const std::string packed = binary.of(text);
    for (std::size_t size = 0; size < packed.size() - binary.closing().size(); size += 7)
        REQUIRE_FALSE(refusal_of(packed.substr(0, size)).message.empty());
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        REQUIRE_FALSE(refusal_of(text.substr(0, size)).message.empty());
}

TEST_CASE("what is wrong with an FBX is named") {
    const std::string text = swinging_arm().text();
    const auto cause = [](const std::string& bytes) { return refusal_of(bytes).message; };
    CHECK_THAT(cause(replaced(text, "7.4.0", "6.1.0")), has_text("FBX 6.1"));
    CHECK_THAT(refusal_of(BinaryFbx{6100}.of(text)).help, has_text("FBX 2011 or later"));
    CHECK_THAT(cause(replaced(text, "Objects:", "Objects")), has_text("line 9"));
    CHECK_THAT(cause(replaced(text, "45.5", "-1.#IND")), has_text("not finite"));
    CHECK_THAT(cause(replaced(text, "45.5", "4x")), has_text("no number"));
    CHECK_THAT(cause(replaced(text, "0.5,", "nan,")), has_text("\"arm\" has a transform that is not finite"));
    CHECK_THAT(cause(replaced(text, "\"OO\",1,0", "\"OO\",1,2")), has_text("cycle"));

    std::string deep;
    for (int i = 0; i < 1000; ++i) deep += "A: {";
    CHECK_THAT(cause(deep), has_text("nested too deeply"));
}

TEST_CASE("a small FBX cannot ask for much work") {
    FbxSketch endless;
    const int layer = endless.take(0, 1e8);
    endless.animate(layer, endless.bone("a"), "Lcl Translation", "X", {{0, 0}, {1, 1}});
    CHECK_THAT(refusal_of(endless.text()).message, has_text("1000000000 frames"));

    const BinaryFbx binary{7400, true};
    const std::string honest = binary.of(swinging_arm().text());
    const auto claiming = [&](std::uint32_t count) {
        return refusal_of(
            replaced(honest, "KeyTimel" + binary.bytes_of(2U), "KeyTimel" + binary.bytes_of(count)));
    };
    CHECK_THAT(claiming(50'000'000).message, has_text("shorter than it says"));
    CHECK(claiming(4'000'000'000).code == Code::LimitExceeded);
}

}  // namespace
}  // namespace animspec::test
