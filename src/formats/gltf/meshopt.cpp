#include "formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include "platform/shared_library.hpp"

namespace animspec::gltf {
namespace {

/// Beyond what meshopt's codecs can reach.
constexpr std::size_t kMaxCompressionRatio = 256;

struct Meshopt {
    using Codec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    using Filter = decltype(&meshopt_decodeFilterOct);

    Codec vertices, indices, triangles;
    Filter octahedral, quaternion, exponential;
};

Meshopt load_meshopt() {
    const SharedLibrary file(ANIMSPEC_MESHOPT_SONAME,
                             {Code::InvalidRig, "its compressed data needs the meshoptimizer library",
                              "install it (libmeshoptimizer-dev on Debian), or export without compression"});
    Meshopt library{};
    file.find("meshopt_decodeVertexBuffer", library.vertices);
    file.find("meshopt_decodeIndexSequence", library.indices);
    file.find("meshopt_decodeIndexBuffer", library.triangles);
    file.find("meshopt_decodeFilterOct", library.octahedral);
    file.find("meshopt_decodeFilterQuat", library.quaternion);
    file.find("meshopt_decodeFilterExp", library.exponential);
    return library;
}

const Meshopt& meshopt() {
    static const Meshopt library = load_meshopt();
    return library;
}

// The library asserts on sizes that its formats do not allow, so each is checked first.
bool run_codec(const Compressed& data, std::string_view source, std::string& out) {
    const auto decodes = [&](Meshopt::Codec codec) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(source.data());
        return codec(out.data(), data.count, data.stride, bytes, source.size()) == 0;
    };
    if (data.mode == "ATTRIBUTES")
        return data.stride % 4 == 0 && data.stride <= 256 && decodes(meshopt().vertices);
    if (data.stride != 2 && data.stride != 4) return false;
    if (data.mode == "INDICES") return decodes(meshopt().indices);
    return data.mode == "TRIANGLES" && data.count % 3 == 0 && decodes(meshopt().triangles);
}

bool run_filter(const Compressed& data, std::string& out) {
    if (data.filter == "OCTAHEDRAL" && (data.stride == 4 || data.stride == 8)) {
        meshopt().octahedral(out.data(), data.count, data.stride);
    } else if (data.filter == "QUATERNION" && data.stride == 8) {
        meshopt().quaternion(out.data(), data.count, data.stride);
    } else if (data.filter == "EXPONENTIAL" && data.stride % 4 == 0) {
        meshopt().exponential(out.data(), data.count, data.stride);
    } else {
        return data.filter.empty() || data.filter == "NONE";
    }
    return true;
}

}  // namespace

void require_meshopt() {
    meshopt();
}

std::string decompress_view(const File& file, int view) {
    const Compressed& data = *file.views[view].compressed;
    const std::size_t size = data.count * data.stride;
    if (size > 0 && size <= kMaxCompressionRatio * data.range.length) {
        std::string out(size, '\0');
        if (run_codec(data, file.bytes(data.range), out) && run_filter(data, out)) return out;
    }
    refuse("the meshopt data of bufferViews[" + std::to_string(view) + "] cannot be decoded");
}

}  // namespace animspec::gltf
