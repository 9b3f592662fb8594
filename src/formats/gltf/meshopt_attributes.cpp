#include "formats/gltf/meshopt_attributes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace animspec::gltf {
namespace {

constexpr std::size_t kGroupRows = 16;
constexpr std::size_t kMostBlockRows = 256;
constexpr std::size_t kMostBlockBytes = 8192;
constexpr std::size_t kShortestTail = 24;

/// Four fields to a byte, from its low end.
unsigned two_bits(std::string_view bytes, std::size_t index) {
    return index / 4 < bytes.size() ? static_cast<std::uint8_t>(bytes[index / 4]) >> (index % 4 * 2) & 3U : 0;
}

/// Unpacks the changes from row to row. Past the stream's end it gives zeros, and is no longer whole.
class DeltaReader {
public:
    explicit DeltaReader(std::string_view blocks) : rest_(blocks) {}

    /// A block stores the first byte of all its rows, then the second, and so on.
    void read_block(char* rows, std::size_t count, std::size_t stride) {
        const std::string_view controls = take(stride / 4);
        for (std::size_t byte = 0; byte < stride; ++byte) {
            const Column column = read_column(two_bits(controls, byte), count);
            for (std::size_t row = 0; row < count; ++row) rows[row * stride + byte] = column[row];
        }
    }

    bool has_overrun() const { return has_overrun_; }
    bool at_end() const { return rest_.empty(); }

private:
    using Column = std::array<char, kMostBlockRows>;

    std::string_view take(std::size_t count) {
        has_overrun_ = has_overrun_ || count > rest_.size();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    Column read_column(unsigned control, std::size_t count) {
        constexpr unsigned kAllZero = 2;
        constexpr unsigned kLiteral = 3;
        constexpr std::array<unsigned, 5> kWidths{0, 1, 2, 4, 8};
        Column column{};
        if (control == kLiteral) take(count).copy(column.data(), count);
        if (control >= kAllZero) return column;
        const std::size_t groups = (count + kGroupRows - 1) / kGroupRows;
        const std::string_view widths = take((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group)
            read_group(kWidths[control + two_bits(widths, group)], &column[group * kGroupRows]);
        return column;
    }

    /// A narrow field with all its bits set stands for a whole byte after the fields.
    void read_group(unsigned width, char* deltas) {
        const std::string_view fields = take(kGroupRows * width / 8);
        if (width == 8) fields.copy(deltas, kGroupRows);
        if (width == 0 || width == 8 || has_overrun_) return;
        const unsigned all_set = (1U << width) - 1;
        for (unsigned row = 0; row < kGroupRows; ++row) {
            const unsigned shift = width == 1 ? row % 8 : 8 - width - row * width % 8;
            const unsigned field = static_cast<std::uint8_t>(fields[row * width / 8]) >> shift & all_set;
            deltas[row] = static_cast<char>(field);
            if (field == all_set) take(1).copy(&deltas[row], 1);
        }
    }

    std::string_view rest_;
    bool has_overrun_ = false;
};

/// Replaces the change at `offset` of each row by the value that it leads to.
template <class Word, class Step>
void accumulate(std::string& rows, std::string_view baseline, std::size_t offset, Step step) {
    Word value = 0;
    std::memcpy(&value, &baseline[offset], sizeof value);
    for (std::size_t at = offset; at < rows.size(); at += baseline.size()) {
        Word change = 0;
        std::memcpy(&change, &rows[at], sizeof change);
        value = static_cast<Word>(step(value, change));
        std::memcpy(&rows[at], &value, sizeof value);
    }
}

/// A channel is four bytes of each row, as bytes, as shorts, or as one word of flipped bits.
bool accumulate_channel(std::string& rows, std::string_view baseline, std::size_t offset, std::uint8_t mode) {
    const auto add_zigzag = [](unsigned value, unsigned change) {
        return value + ((change & 1U) != 0 ? ~(change >> 1U) : change >> 1U);
    };
    if (mode == 0) {
        for (std::size_t byte = 0; byte < 4; ++byte)
            accumulate<std::uint8_t>(rows, baseline, offset + byte, add_zigzag);
    } else if (mode == 1) {
        for (const std::size_t byte : {0, 2})
            accumulate<std::uint16_t>(rows, baseline, offset + byte, add_zigzag);
    } else {
        accumulate<std::uint32_t>(rows, baseline, offset, [mode](std::uint32_t value, std::uint32_t change) {
            return value ^ std::rotr(change, mode >> 4U);
        });
    }
    return mode < 2 || (mode & 15U) == 2;
}

/// The highest bit of alpha tells how many bits each number has.
template <class Word>
void unfilter_colours_of(std::string& rows) {
    constexpr int kMost = std::numeric_limits<Word>::max();
    std::array<Word, 4> row{};
    for (std::size_t at = 0; at < rows.size(); at += sizeof row) {
        std::memcpy(row.data(), &rows[at], sizeof row);
        const auto with_sign = [](int word) { return word > kMost / 2 ? word - kMost - 1 : word; };
        const int luma = row[0];
        const int orange = with_sign(row[1]);
        const int green = with_sign(row[2]);
        const int one = std::max(2 * static_cast<int>(std::bit_floor(row[3])) - 1, 1);
        const int alpha = row[3] & one / 2;
        const std::array colour{luma + orange - green, luma + green, luma - orange - green,
                                2 * alpha + alpha % 2};
        for (std::size_t part = 0; part < 4; ++part)
            row[part] =
                static_cast<Word>(std::lround(std::clamp(colour[part], 0, one) * (double{kMost} / one)));
        std::memcpy(&rows[at], row.data(), sizeof row);
    }
}

}  // namespace

bool decode_attributes_v1(std::string_view stream, std::size_t stride, std::string& rows) {
    const std::size_t channels = stride / 4;
    const std::size_t tail = std::max(stride + channels, kShortestTail);
    if (stream.size() <= tail) return false;
    DeltaReader reader(stream.substr(1, stream.size() - 1 - tail));
    const std::size_t block =
        stride * std::min(kMostBlockBytes / stride / kGroupRows * kGroupRows, kMostBlockRows);
    for (std::size_t at = 0; at < rows.size() && !reader.has_overrun(); at += block)
        reader.read_block(&rows[at], std::min(block, rows.size() - at) / stride, stride);
    if (reader.has_overrun() || !reader.at_end()) return false;

    const std::string_view modes = stream.substr(stream.size() - channels);
    const std::string_view baseline = stream.substr(stream.size() - channels - stride, stride);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        if (!accumulate_channel(rows, baseline, 4 * channel, modes[channel])) return false;
    }
    return true;
}

void unfilter_colours(std::string& rows, std::size_t stride) {
    if (stride == 4) {
        unfilter_colours_of<std::uint8_t>(rows);
    } else {
        unfilter_colours_of<std::uint16_t>(rows);
    }
}

}  // namespace animspec::gltf
