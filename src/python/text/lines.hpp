#pragma once

#include <string_view>
#include <vector>

#include "animspec/python/source.hpp"

namespace animspec::python {

/// The size of the first `count` characters of UTF-8 `text`.
std::size_t bytes_in_characters(std::string_view text, int count);

/// Turns byte offsets into lines and columns. The source must outlive it.
class Lines {
public:
    explicit Lines(const Source& source);

    /// Empty for a line that does not exist. Lines count from 1.
    std::string_view text_of(int line) const;

    /// Offsets are from the file's start. The span stops at the end of its first line.
    SourceSpan span(std::size_t begin, std::size_t end) const;

    /// `part` lies in the source's text.
    SourceSpan span(std::string_view part) const;

    /// Offsets are from the line's start.
    SourceSpan span_in_line(int line, std::size_t begin, std::size_t end) const;

private:
    const Source& source_;
    std::vector<std::size_t> starts_{0};
};

}  // namespace animspec::python
