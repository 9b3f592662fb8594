#include "gltf/accessor.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

namespace animspec::gltf {
namespace {

/// Accessors may overlap or hold no bytes, so a small file could otherwise ask for any amount of memory.
constexpr std::size_t kNumbersForAnyFile = std::size_t{1} << 24U;
constexpr std::size_t kNumbersPerByte = 16;

/// Beyond what meshopt's codecs can reach.
constexpr std::size_t kMaxCompressionRatio = 256;

// The library asserts on sizes that its formats do not allow, so each is checked first.
bool run_codec(const Compressed& data, std::string_view source, std::string& out) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(source.data());
    if (data.mode == "ATTRIBUTES") {
        return data.stride % 4 == 0 && data.stride <= 256 &&
               meshopt_decodeVertexBuffer(out.data(), data.count, data.stride, bytes, source.size()) == 0;
    }
    if (data.stride != 2 && data.stride != 4) return false;
    if (data.mode == "INDICES")
        return meshopt_decodeIndexSequence(out.data(), data.count, data.stride, bytes, source.size()) == 0;
    return data.mode == "TRIANGLES" && data.count % 3 == 0 &&
           meshopt_decodeIndexBuffer(out.data(), data.count, data.stride, bytes, source.size()) == 0;
}

bool run_filter(const Compressed& data, std::string& out) {
    if (data.filter == "OCTAHEDRAL" && (data.stride == 4 || data.stride == 8)) {
        meshopt_decodeFilterOct(out.data(), data.count, data.stride);
    } else if (data.filter == "QUATERNION" && data.stride == 8) {
        meshopt_decodeFilterQuat(out.data(), data.count, data.stride);
    } else if (data.filter == "EXPONENTIAL" && data.stride % 4 == 0) {
        meshopt_decodeFilterExp(out.data(), data.count, data.stride);
    } else {
        return data.filter.empty() || data.filter == "NONE";
    }
    return true;
}

std::string decompress(const File& file, int view, const Compressed& data) {
    const std::size_t size = data.count * data.stride;
    if (size > 0 && size <= kMaxCompressionRatio * data.range.length) {
        std::string out(size, '\0');
        if (run_codec(data, file.bytes(data.range), out) && run_filter(data, out)) return out;
    }
    refuse("the meshopt data of bufferViews[" + std::to_string(view) + "] cannot be decoded");
}

template <class Stored, class T>
void convert_rows(const char* first, std::size_t stride, const Rows& rows, T* out) {
    for (std::size_t row = 0; row < rows.count; ++row) {
        for (std::size_t column = 0; column < rows.width; ++column, ++out) {
            Stored stored{};
            std::memcpy(&stored, first + row * stride + column * sizeof stored, sizeof stored);
            *out = static_cast<T>(stored);  // NOLINT(bugprone-signed-char-misuse): a number, not a character.
            if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<T>) {
                if (rows.normalised)
                    *out = std::max(*out / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1});
            }
        }
    }
}

}  // namespace

AccessorReader::AccessorReader(const File& file) : file_(&file), numbers_left_(kNumbersForAnyFile) {
    for (const Buffer& buffer : file.buffers) numbers_left_ += kNumbersPerByte * buffer.bytes.size();
}

std::string_view AccessorReader::view_bytes(int index) {
    const View& view = file_->views[index];
    if (!view.compressed) return file_->bytes(view.range);
    std::string& bytes = decompressed_[index];
    if (bytes.empty()) bytes = decompress(*file_, index, *view.compressed);
    return bytes;
}

template <class T>
std::vector<T> AccessorReader::read(const Rows& rows) {
    const std::size_t total = rows.count * rows.width;
    if (total > numbers_left_) refuse_as_too_large("its accessors ask for far more numbers than it holds");
    numbers_left_ -= total;
    std::vector<T> numbers(total);
    if (rows.view == kAbsent || total == 0) return numbers;

    const char* first = view_bytes(rows.view).data() + rows.offset;
    const std::size_t stride = std::max(file_->views[rows.view].stride, rows.row_size());
    switch (rows.component) {
        case Component::Byte:
            convert_rows<std::int8_t>(first, stride, rows, numbers.data());
            break;
        case Component::UnsignedByte:
            convert_rows<std::uint8_t>(first, stride, rows, numbers.data());
            break;
        case Component::Short:
            convert_rows<std::int16_t>(first, stride, rows, numbers.data());
            break;
        case Component::UnsignedShort:
            convert_rows<std::uint16_t>(first, stride, rows, numbers.data());
            break;
        case Component::UnsignedInt:
            convert_rows<std::uint32_t>(first, stride, rows, numbers.data());
            break;
        case Component::Float:
            convert_rows<float>(first, stride, rows, numbers.data());
            break;
    }
    return numbers;
}

template <class T>
std::vector<T> AccessorReader::read(int index, std::size_t width) {
    const Accessor& accessor = file_->accessors[index];
    const auto reject = [index](const char* cause) {
        refuse("in accessors[" + std::to_string(index) + "], " + cause);
    };
    if (accessor.rows.width != width ||
        (std::is_integral_v<T> && accessor.rows.component == Component::Float))
        reject("the type does not suit its use");
    std::vector<T> numbers = read<T>(accessor.rows);
    const std::vector<std::uint32_t> changed_rows = read<std::uint32_t>(accessor.sparse_indices);
    const std::vector<T> changes = read<T>(accessor.sparse_values);
    for (std::size_t i = 0; i < changed_rows.size(); ++i) {
        if (changed_rows[i] >= accessor.rows.count) reject("a sparse index is out of range");
        std::copy_n(&changes[i * width], width, &numbers[changed_rows[i] * width]);
    }
    return numbers;
}

std::vector<float> AccessorReader::floats(int accessor, std::size_t width) {
    return read<float>(accessor, width);
}

std::vector<std::uint32_t> AccessorReader::integers(int accessor, std::size_t width) {
    return read<std::uint32_t>(accessor, width);
}

}  // namespace animspec::gltf
