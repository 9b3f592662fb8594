#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.hpp"
#include "formats/fbx/file/record.hpp"

namespace animspec::fbx {
namespace {

constexpr std::size_t kByteOrderAt = 22;
constexpr std::uint32_t kFirstVersionWithLongOffsets = 7500;

/// Deflate cannot do better than this.
constexpr std::size_t kMostInflation = 1032;

template <class T>
T load(const char* bytes, bool is_big_endian) {
    std::array<char, sizeof(T)> copy{};
    std::copy_n(bytes, sizeof(T), copy.begin());
    if (is_big_endian != (std::endian::native == std::endian::big)) std::reverse(copy.begin(), copy.end());
    return std::bit_cast<T>(copy);
}

template <class T>
std::vector<double> decode_elements(const Field& array, bool is_big_endian) {
    const std::size_t size = std::size_t{array.count} * sizeof(T);
    std::string_view bytes = array.bytes;
    std::string inflated;
    if (array.kind == Field::Kind::DeflatedArray && size > 0 && size / kMostInflation <= bytes.size()) {
        inflated.resize(size);
        uLongf length = size;
        if (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                       reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK)
            refuse_damaged("one of its arrays cannot be decompressed");
        bytes = std::string_view(inflated).substr(0, length);
    }
    if (bytes.size() < size) refuse_damaged("one of its arrays is shorter than it says");
    std::vector<double> numbers(array.count);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<double>(load<T>(&bytes[i * sizeof(T)], is_big_endian));
    return numbers;
}

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

    Tree parse() && {
        take(kByteOrderAt);
        tree_.is_big_endian = read<char>() != 0;
        tree_.version = read<std::int32_t>();
        read_children(tree_.root, bytes_.size(), 0);
        return std::move(tree_);
    }

private:
    [[noreturn]] void refuse_here(const std::string& cause) const {
        refuse_damaged(cause + ", at byte " + std::to_string(at_));
    }

    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - at_) refuse_here("it is cut short");
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    template <class T>
    T read() {
        return load<T>(take(sizeof(T)).data(), tree_.is_big_endian);
    }

    std::uint64_t read_offset() {
        const bool is_long = static_cast<std::uint32_t>(tree_.version) >= kFirstVersionWithLongOffsets;
        return is_long ? read<std::uint64_t>() : read<std::uint32_t>();
    }

    template <class T>
    Field read_integer() {
        const T whole = read<T>();
        return {.number = static_cast<double>(whole), .whole = whole};
    }

    Field read_array(char element) {
        const auto count = read<std::uint32_t>();
        const auto encoding = read<std::uint32_t>();
        if (encoding > 1) refuse_here("an array has an unknown compression");
        return {.kind = encoding == 1 ? Field::Kind::DeflatedArray : Field::Kind::Array,
                .element = element,
                .count = count,
                .bytes = take(read<std::uint32_t>())};
    }

    Field read_field() {
        const char type = read<char>();
        if (type == 'C' || type == 'B' || type == 'Z') return read_integer<std::uint8_t>();
        if (type == 'Y') return read_integer<std::int16_t>();
        if (type == 'I') return read_integer<std::int32_t>();
        if (type == 'L') return read_integer<std::int64_t>();
        if (type == 'F') return {.number = read<float>()};
        if (type == 'D') return {.number = read<double>()};
        if (type == 'S' || type == 'R')
            return {.kind = Field::Kind::Text, .bytes = take(read<std::uint32_t>())};
        if (std::string_view("bcilfd").find(type) == std::string_view::npos)
            refuse_here("a value is of no known type");
        return read_array(type);
    }

    /// Reads up to `end`, or to the record of zeros that closes a list.
    void read_children(Record& parent, std::size_t end, int depth) {
        if (depth > kMostRecordDepth) refuse_here("its records are nested too deeply");
        while (at_ < end) {
            const std::uint64_t record_end = read_offset();
            const std::uint64_t field_count = read_offset();
            read_offset();  // The fields' size, which they tell themselves.
            const std::string_view name = take(read<std::uint8_t>());
            if (record_end == 0) return;
            if (record_end > bytes_.size()) refuse_here("it is cut short in the record " + in_quotes(name));
            Record& record = parent.children.emplace_back(Record{name});
            while (record.fields.size() < field_count && at_ < record_end)
                record.fields.push_back(read_field());
            read_children(record, record_end, depth + 1);
            if (at_ > record_end || record_end > end || record.fields.size() < field_count)
                refuse_here("the record " + in_quotes(name) + " is not as long as it says");
            at_ = record_end;
        }
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    Tree tree_;
};

}  // namespace

Tree parse_binary(std::string_view bytes) {
    return BinaryParser(bytes).parse();
}

std::vector<double> decode_binary_array(const Field& array, bool is_big_endian) {
    if (array.element == 'd') return decode_elements<double>(array, is_big_endian);
    if (array.element == 'f') return decode_elements<float>(array, is_big_endian);
    if (array.element == 'l') return decode_elements<std::int64_t>(array, is_big_endian);
    if (array.element == 'i') return decode_elements<std::int32_t>(array, is_big_endian);
    return decode_elements<std::uint8_t>(array, is_big_endian);
}

}  // namespace animspec::fbx
