#include "formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include "base/text.hpp"
#include "formats/gltf/meshopt_attributes.hpp"
#include "platform/shared_library.hpp"

namespace animspec::gltf {
namespace {

/// Beyond what meshopt's codecs can reach.
constexpr std::size_t kMaxCompressionRatio = 1024;

struct Meshopt {
    using Codec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    using Filter = decltype(&meshopt_decodeFilterOct);

    Codec vertices, indices, triangles;
    Filter octahedral, quaternion, exponential;
    decltype(&meshopt_encodeVertexBuffer) encode;
    decltype(&meshopt_encodeVertexBufferBound) encoded_bound;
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
    file.find("meshopt_encodeVertexBuffer", library.encode);
    file.find("meshopt_encodeVertexBufferBound", library.encoded_bound);
    decltype(&meshopt_encodeVertexVersion) set_version = nullptr;
    file.find("meshopt_encodeVertexVersion", set_version);
    set_version(0);
    return library;
}

const Meshopt& meshopt() {
    try {
        static const Meshopt library = load_meshopt();
        return library;
    } catch (const Failure& failure) {
        throw Undecodable(failure.diagnostic());
    }
}

/// The low half of the first byte.
int stream_version(std::string_view stream) {
    return stream.empty() ? 0 : stream.front() & 15;
}

// The library asserts on sizes that its formats do not allow, so each is checked first.
bool run_codec(const Compressed& data, std::string_view source, std::string& out) {
    const auto decodes = [&](Meshopt::Codec codec) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(source.data());
        return codec(out.data(), data.count, data.stride, bytes, source.size()) == 0;
    };
    if (data.mode == "ATTRIBUTES") {
        if (data.stride % 4 != 0 || data.stride > 256) return false;
        return source.starts_with('\xA1') ? decode_attributes_v1(source, data.stride, out)
                                          : decodes(meshopt().vertices);
    }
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
    } else if (data.filter == "COLOR" && (data.stride == 4 || data.stride == 8)) {
        unfilter_colours(out, data.stride);
    } else {
        return data.filter.empty() || data.filter == "NONE";
    }
    return true;
}

}  // namespace

std::string compress_rows(std::string_view rows, std::size_t stride) {
    std::string packed(meshopt().encoded_bound(rows.size() / stride, stride), '\0');
    packed.resize(meshopt().encode(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                   rows.data(), rows.size() / stride, stride));
    return packed;
}

std::string decompress_view(const File& file, int view) {
    const Compressed& data = *file.views[view].compressed;
    const std::string_view stream = file.bytes(data.range);
    const auto undecodable = [view](const std::string& cause) { return Undecodable("meshopt", view, cause); };
    if (stream_version(stream) > 1)
        throw undecodable("it is of version " + std::to_string(stream_version(stream)) +
                          ", and animspec reads 0 and 1");
    const std::size_t size = data.count * data.stride;
    if (size == 0 || size > kMaxCompressionRatio * stream.size())
        throw undecodable("its count does not fit its length");
    std::string out(size, '\0');
    if (!run_codec(data, stream, out))
        throw undecodable("it is damaged, or not of the mode " + in_quotes(data.mode));
    if (!run_filter(data, out))
        throw undecodable("there is no filter " + in_quotes(data.filter) + " for rows of " +
                          count_of(data.stride, "byte"));
    return out;
}

}  // namespace animspec::gltf
