// Both forms of FBX, binary and text, hold the same tree of named records.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/fbx/file/limits.hpp"

namespace animspec::fbx {

/// Real files nest five deep, or eight in version 6.
constexpr int kMostRecordDepth = 32;

/// One value of a record. It refers to the file's bytes.
struct Field {
    enum class Kind : std::uint8_t { Number, Text, TextArray, Array, DeflatedArray };

    Kind kind = Kind::Number;
    char element = 0;         ///< A binary array's letter for the type of its numbers.
    std::uint32_t count = 0;  ///< Of a binary array's numbers.
    double number = 0;        ///< For a bare letter in a text file, its code, as a binary file has it.
    std::int64_t whole = 0;   ///< An id needs more digits than `number` has.
    std::string_view bytes;   ///< A text, or an array that is not yet decoded.
};

struct Record {
    std::string_view name;
    std::vector<Field> fields;
    std::vector<Record> children;

    /// The first child of that name, or else a record with nothing in it.
    const Record& operator[](std::string_view child) const;

    std::string_view text(std::size_t field = 0) const;
    double number(std::size_t field, double fallback) const;
};

struct Tree {
    Record root;
    int version = 0;  ///< Such as 7400.
    bool is_text = false;
    bool is_big_endian = false;
};

constexpr std::string_view kBinaryMagic = "Kaydara FBX Binary";

Tree parse_binary(std::string_view bytes);
Tree parse_text(std::string_view text);

/// The numbers of a record that holds an array. They stay packed until now, so that a long take is never all
/// in memory.
std::vector<double> decode_numbers(const Tree& tree, const Record& record, Budget& budget);

// Its two halves.
std::vector<double> decode_binary_array(const Field& array, bool is_big_endian);
std::vector<double> decode_text_array(std::string_view text);

}  // namespace animspec::fbx
