#include "formats/gltf/accessor.hpp"

#include "formats/gltf/meshopt.hpp"

namespace animspec::gltf {
namespace {

/// Accessors may overlap or hold no bytes, so a small file could otherwise ask for any amount of memory.
constexpr std::size_t kNumbersForAnyFile = std::size_t{1} << 24U;
constexpr std::size_t kNumbersPerByte = 16;

/// As wide as any row: a matrix of floats.
constexpr std::array<char, 16 * sizeof(float)> kRowOfZeros{};

[[noreturn]] void reject_accessor(int index, const char* cause) {
    refuse("in accessors[" + std::to_string(index) + "], " + cause);
}

}  // namespace

AccessorReader::AccessorReader(const File& file) : file_(&file), numbers_left_(kNumbersForAnyFile) {
    for (const Buffer& buffer : file.buffers) numbers_left_ += kNumbersPerByte * buffer.bytes.size();
}

std::string_view AccessorReader::view_bytes(int index) {
    const View& view = file_->views[index];
    if (!view.compressed) return file_->bytes(view.range);
    std::string& bytes = decompressed_[index];
    if (!bytes.empty()) return bytes;
    if (view.compressed->count * view.compressed->stride / sizeof(float) > numbers_left_)
        throw Undecodable("meshopt", index, "it is far too large for a file of this size");
    return bytes = decompress_view(*file_, index);
}

std::string_view AccessorReader::draco_bytes(int accessor) {
    const Accessor& stored = file_->accessors[accessor];
    std::string& bytes = draco_rows_[accessor];
    if (bytes.empty())
        bytes = draco_meshes_.try_emplace(stored.draco.view, *file_, stored.draco.view)
                    .first->second.rows_of(stored);
    return bytes;
}

void AccessorReader::spend(std::size_t numbers) {
    if (numbers > numbers_left_) refuse_as_too_large("its accessors ask for far more numbers than it holds");
    numbers_left_ -= numbers;
}

template <class T>
const Accessor& AccessorReader::suitable(int index, std::size_t width) const {
    const Accessor& accessor = file_->accessors[index];
    if (accessor.rows.width != width ||
        (std::is_integral_v<T> && accessor.rows.component == Component::Float))
        reject_accessor(index, "the type does not suit its use");
    return accessor;
}

template <class T>
RowView<T> AccessorReader::view(const Rows& rows) {
    const std::size_t total = rows.count * rows.width;
    const bool is_stored = rows.view != kAbsent && total > 0;
    const std::string_view bytes = is_stored ? view_bytes(rows.view) : std::string_view();
    spend(total);
    if (!is_stored) return {kRowOfZeros.data(), 0, rows};
    return {bytes.data() + rows.offset, std::max(file_->views[rows.view].stride, rows.row_size()), rows};
}

/// Without its sparse changes.
template <class T>
RowView<T> AccessorReader::base_rows(int accessor) {
    Rows rows = file_->accessors[accessor].rows;
    if (file_->accessors[accessor].draco.view == kAbsent) return view<T>(rows);
    const std::string_view bytes = draco_bytes(accessor);
    rows.count = bytes.size() / rows.row_size();
    spend(rows.count * rows.width);
    return {bytes.data(), rows.row_size(), rows};
}

template <class T>
std::vector<T> AccessorReader::read(int index, std::size_t width) {
    const Accessor& accessor = suitable<T>(index, width);
    std::vector<T> numbers = base_rows<T>(index).all();
    const std::vector<std::uint32_t> changed_rows = view<std::uint32_t>(accessor.sparse_indices).all();
    const std::vector<T> changes = view<T>(accessor.sparse_values).all();
    for (std::size_t i = 0; i < changed_rows.size(); ++i) {
        if (changed_rows[i] >= numbers.size() / width)
            reject_accessor(index, "a sparse index is out of range");
        std::copy_n(&changes[i * width], width, &numbers[changed_rows[i] * width]);
    }
    return numbers;
}

template <class T>
RowView<T> AccessorReader::view(int accessor, std::size_t width) {
    const Accessor& stored = suitable<T>(accessor, width);
    if (stored.sparse_values.count == 0) return base_rows<T>(accessor);
    const Component component = std::is_integral_v<T> ? Component::UnsignedInt : Component::Float;
    const std::string& bytes = patched_.emplace_back(bytes_of(read<T>(accessor, width)));
    const std::size_t stride = width * sizeof(T);
    return {bytes.data(), stride, {.count = bytes.size() / stride, .width = width, .component = component}};
}

template RowView<float> AccessorReader::view(int, std::size_t);
template RowView<std::uint32_t> AccessorReader::view(int, std::size_t);

std::vector<float> AccessorReader::floats(int accessor, std::size_t width) {
    return read<float>(accessor, width);
}

std::vector<std::uint32_t> AccessorReader::integers(int accessor, std::size_t width) {
    return read<std::uint32_t>(accessor, width);
}

}  // namespace animspec::gltf
