#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace animspec {

/// The most characters of a line that are shown. An excerpt that holds one more was cut short.
constexpr int kWidestExcerpt = 160;

/// The size of the first `count` characters of UTF-8 `text`.
std::size_t bytes_in_characters(std::string_view text, int count);

/// Turns places in a text into spans. A generated spec can be one line of a megabyte, so neither the time nor
/// the size of a span grows with its line. The text must outlive it.
class Lines {
public:
    Lines(std::string file, std::string_view text);

    /// Empty for a line that does not exist. Lines count from 1.
    std::string_view text_of(int line) const;

    /// Offsets are from the file's start. The span stops at the end of its first line.
    SourceSpan span(std::size_t begin, std::size_t end) const;

    /// `part` lies in the text.
    SourceSpan span(std::string_view part) const;

    /// Offsets are from the line's start.
    SourceSpan span_in_line(int line, std::size_t begin, std::size_t end) const;

    /// `column` and `length` count characters.
    SourceSpan span_at(int line, int column, int length) const;

private:
    static constexpr std::size_t kBlockBytes = 256;

    std::size_t offset_of(std::string_view part) const { return part.data() - text_.data(); }
    int characters_before(std::size_t offset) const;
    std::size_t offset_of_character(int index) const;

    std::string file_;
    std::string_view text_;
    std::vector<std::size_t> line_starts_{0};
    std::vector<int> characters_before_block_{0};
};

}  // namespace animspec
