#include <draco/compression/decode.h>

#include <array>
#include <cstring>

#include "formats/gltf/draco/plugin.hpp"

namespace animspec::gltf {

struct DracoPlugin::Mesh : draco::Mesh {};

namespace {

using Mesh = DracoPlugin::Mesh;

Mesh* decode(const char* bytes, std::size_t size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(bytes, size);
        auto mesh = std::make_unique<Mesh>();
        return draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok() ? mesh.release() : nullptr;
    } catch (const std::exception&) {
        return nullptr;  // A damaged count has asked for too much memory.
    }
}

void release(Mesh* mesh) {
    delete mesh;
}

std::size_t count_rows(const Mesh* mesh, long long attribute) {
    return attribute == kDracoIndices ? std::size_t{3} * mesh->num_faces() : mesh->num_points();
}

template <class T>
bool copy_corners(const Mesh& mesh, char* out) {
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(face)) {
            const auto corner = static_cast<T>(point.value());
            if (point.value() >= mesh.num_points() || static_cast<double>(corner) != point.value())
                return false;
            std::memcpy(out, &corner, sizeof corner);
            out += sizeof corner;
        }
    }
    return true;
}

template <class T>
bool copy_as(const Mesh& mesh, long long id, std::size_t width, char* out) {
    if (id == kDracoIndices) return width == 1 && copy_corners<T>(mesh, out);
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    std::array<T, 4> row{};
    if (attribute == nullptr || width > row.size()) return false;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point, out += width * sizeof(T)) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<std::int8_t>(width), row.data()))
            return false;
        std::memcpy(out, row.data(), width * sizeof(T));
    }
    return true;
}

bool copy_rows(const Mesh* mesh, long long attribute, int component, std::size_t width, char* out) {
    // In the order of glTF's codes.
    constexpr std::array kCopies{copy_as<std::int8_t>,   copy_as<std::uint8_t>, copy_as<std::int16_t>,
                                 copy_as<std::uint16_t>, copy_as<std::int32_t>, copy_as<std::uint32_t>,
                                 copy_as<float>};
    return kCopies[component - 5120](*mesh, attribute, width, out);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const DracoPlugin* animspec_draco() {
    static constexpr DracoPlugin kPlugin{decode, release, count_rows, copy_rows};
    return &kPlugin;
}

}  // namespace animspec::gltf
