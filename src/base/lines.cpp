#include "base/lines.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace animspec {

std::size_t bytes_in_characters(std::string_view text, int count) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && count-- <= 0) return at;
    }
    return text.size();
}

Lines::Lines(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n') line_starts_.push_back(at + 1);
    }
    for (std::size_t at = 0; at + kBlockBytes <= text.size(); at += kBlockBytes)
        characters_before_block_.push_back(characters_before_block_.back() +
                                           count_characters(text.substr(at, kBlockBytes)));
}

std::string_view Lines::text_of(int line) const {
    const auto next = static_cast<std::size_t>(line);
    if (line < 1 || next > line_starts_.size()) return text_.substr(text_.size());
    const std::size_t end = next < line_starts_.size() ? line_starts_[next] - 1 : text_.size();
    const std::string_view text = text_.substr(0, end).substr(line_starts_[next - 1]);
    return text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0));
}

SourceSpan Lines::span(std::size_t begin, std::size_t end) const {
    const auto next = std::ranges::upper_bound(line_starts_, begin);
    return span_in_line(static_cast<int>(next - line_starts_.begin()), begin - next[-1], end - next[-1]);
}

SourceSpan Lines::span(std::string_view part) const {
    return span(offset_of(part), offset_of(part) + part.size());
}

SourceSpan Lines::span_in_line(int line, std::size_t begin, std::size_t end) const {
    const std::string_view text = text_of(line);
    const auto before = [&](std::size_t offset) {
        return characters_before(offset_of(text) + std::min(offset, text.size()));
    };
    return span_at(line, before(begin) - before(0) + 1, std::max(1, before(end) - before(begin)));
}

SourceSpan Lines::span_at(int line, int column, int length) const {
    constexpr int kShownBefore = 60;
    constexpr int kFewestShownAfter = 40;
    const int first_column = column > kWidestExcerpt - kFewestShownAfter ? column - kShownBefore : 1;
    std::string_view text = text_of(line);
    if (first_column > 1) {
        const std::size_t first = offset_of_character(characters_before(offset_of(text)) + first_column - 1);
        text.remove_prefix(std::min(first - offset_of(text), text.size()));
    }
    text = text.substr(0, bytes_in_characters(text, kWidestExcerpt + 1));
    return {file_, line, column, length, std::string(text), first_column};
}

int Lines::characters_before(std::size_t offset) const {
    const std::size_t block = offset / kBlockBytes;
    return characters_before_block_[block] +
           count_characters(text_.substr(block * kBlockBytes, offset % kBlockBytes));
}

std::size_t Lines::offset_of_character(int index) const {
    const auto& counts = characters_before_block_;
    const std::size_t block = std::ranges::upper_bound(counts, index) - counts.begin() - 1;
    return block * kBlockBytes +
           bytes_in_characters(text_.substr(block * kBlockBytes), index - counts[block]);
}

}  // namespace animspec
