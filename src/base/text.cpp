#include "animspec/base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>

namespace animspec {
namespace {

constexpr std::size_t kLongestQuote = 300;
constexpr std::size_t kMostListed = 24;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    while (!text.empty() && out.size() < kLongestQuote) {
        const std::size_t length = utf8_character_length(text);
        const auto first = static_cast<unsigned char>(text.front());
        if (length == 0 || first < 0x20 || first == 0x7f) {
            std::array<char, 8> escape{};
            std::snprintf(escape.data(), escape.size(), "\\x%02x", first);
            out += escape.data();
        } else {
            out += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out + (text.empty() ? "\"" : "...\"");
}

std::string printable(std::string_view text) {
    std::string out(text);
    std::replace_if(
        out.begin(), out.end(), [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; }, ' ');
    return out;
}

std::string format_number(double number, int decimals) {
    std::array<char, 64> digits{};
    if (!(std::abs(number) < 1e15)) {
        std::snprintf(digits.data(), digits.size(), "%g", number);
        return digits.data();
    }
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, number);
    std::string text = digits.data();
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string count_of(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) {
        if (&part != parts.data()) out += separator;
        out += part;
    }
    return out;
}

std::string align_columns(const std::vector<std::vector<std::string>>& rows) {
    const auto width_of = [](const std::string& cell) -> std::size_t {
        return std::count_if(cell.begin(), cell.end(),
                             [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
    };
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size()) text.append(widths[i] - width_of(row[i]) + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

std::string to_lower(std::string_view text) {
    std::string out(text);
    for (char& letter : out) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return out;
}

std::string loose_form(std::string_view text) {
    std::string out = to_lower(text);
    std::erase_if(
        out, [](char letter) { return letter == ' ' || letter == '-' || letter == '.' || letter == '_'; });
    return out;
}

std::size_t utf8_character_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto byte = [text](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    if (byte(0) < 0x80) return 1;
    if (byte(0) < 0xc2 || byte(0) > 0xf4) return 0;
    const std::size_t length = 2 + (byte(0) >= 0xe0 ? 1 : 0) + (byte(0) >= 0xf0 ? 1 : 0);
    if (text.size() < length) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) return 0;
    }
    const bool overlong = (byte(0) == 0xe0 && byte(1) < 0xa0) || (byte(0) == 0xf0 && byte(1) < 0x90);
    const bool no_character = (byte(0) == 0xed && byte(1) >= 0xa0) || (byte(0) == 0xf4 && byte(1) >= 0x90);
    return overlong || no_character ? 0 : length;
}

std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string wanted = loose_form(word.substr(0, kLongestQuote));
    const std::size_t furthest = std::max<std::size_t>(1, wanted.size() / 3);
    std::optional<std::string> best;
    std::size_t best_distance = furthest + 2;
    for (const std::string& candidate : candidates) {
        const std::string form = loose_form(std::string_view(candidate).substr(0, kLongestQuote));
        std::size_t distance = edit_distance(wanted, form);
        if (distance > furthest || (distance > 0 && distance >= wanted.size())) {
            // "duration" for "duration_frames" is near too, though less so than any misspelling.
            const bool part =
                std::min(wanted.size(), form.size()) >= 4 &&
                (form.find(wanted) != std::string::npos || wanted.find(form) != std::string::npos);
            if (!part) continue;
            distance = furthest + 1;
        }
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& candidates,
                    std::string_view plural) {
    if (const auto nearest = nearest_word(word, candidates))
        return "did you mean " + in_quotes(*nearest) + "?";
    if (candidates.empty()) return {};
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < std::min(candidates.size(), kMostListed); ++i)
        listed.push_back(in_quotes(candidates[i]));
    if (candidates.size() > kMostListed) listed.emplace_back("...");
    return std::string(plural) + " are " + join(listed, ", ");
}

}  // namespace animspec
