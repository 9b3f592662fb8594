#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <list>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "formats/gltf/draco.hpp"
#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// Rows of numbers where they lie, each converted to `T` only when it is asked for.
template <class T>
struct RowView {
    const char* first = nullptr;
    std::size_t stride = 0;
    Rows rows;

    std::size_t size() const { return rows.count; }

    /// `Width` must be that of the rows.
    template <std::size_t Width>
    std::array<T, Width> at(std::size_t row) const {
        std::array<T, Width> numbers{};
        copy(row, Width, numbers.data());
        return numbers;
    }

    /// Row after row.
    std::vector<T> all() const {
        std::vector<T> numbers(rows.count * rows.width);
        for (std::size_t row = 0; row < rows.count; ++row) copy(row, rows.width, &numbers[row * rows.width]);
        return numbers;
    }

private:
    /// Inlined, so that a constant width unrolls it.
    [[gnu::always_inline]] void copy(std::size_t row, std::size_t width, T* out) const {
        const char* bytes = first + row * stride;
        switch (rows.component) {
            case Component::Byte:
                return convert<std::int8_t>(bytes, width, out);
            case Component::UnsignedByte:
                return convert<std::uint8_t>(bytes, width, out);
            case Component::Short:
                return convert<std::int16_t>(bytes, width, out);
            case Component::UnsignedShort:
                return convert<std::uint16_t>(bytes, width, out);
            case Component::UnsignedInt:
                return convert<std::uint32_t>(bytes, width, out);
            case Component::Float:
                return convert<float>(bytes, width, out);
        }
    }

    template <class Stored>
    void convert(const char* bytes, std::size_t width, T* out) const {
        for (std::size_t column = 0; column < width; ++column, ++out) {
            Stored stored{};
            std::memcpy(&stored, bytes + column * sizeof stored, sizeof stored);
            *out = static_cast<T>(stored);  // NOLINT(bugprone-signed-char-misuse): a number, not a character.
            if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<T>) {
                if (rows.normalised)
                    *out = std::max(*out / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1});
            }
        }
    }
};

/// Decodes accessors: strided, quantised, sparse or compressed with meshopt or Draco. It keeps what it has
/// decompressed and caps how much it reads in all, so make one for each job and thread.
class AccessorReader {
public:
    explicit AccessorReader(const File& file);

    /// Row after row, with normalised integers as fractions. Refuses rows that are not `width` wide.
    std::vector<float> floats(int accessor, std::size_t width);

    /// The same for indices of vertices or joints.
    std::vector<std::uint32_t> integers(int accessor, std::size_t width);

    /// Either of those without a copy. The view lasts as long as the reader.
    template <class T>
    RowView<T> view(int accessor, std::size_t width);

    /// The packed rows of an accessor that is part of a Draco mesh. They last as long as the reader.
    std::string_view draco_bytes(int accessor);

private:
    template <class T>
    const Accessor& suitable(int index, std::size_t width) const;
    template <class T>
    RowView<T> view(const Rows& rows);
    template <class T>
    RowView<T> base_rows(int accessor);

    template <class T>
    std::vector<T> read(int index, std::size_t width);
    std::string_view view_bytes(int index);
    void spend(std::size_t numbers);

    const File* file_;
    std::size_t numbers_left_;
    std::map<int, std::string> decompressed_;  ///< By view.
    std::map<int, DracoMesh> draco_meshes_;    ///< By view.
    std::map<int, std::string> draco_rows_;    ///< By accessor.
    std::list<std::string> patched_;           ///< Sparse accessors that have been viewed.
};

}  // namespace animspec::gltf
