#include "python/text/lines.hpp"

#include <algorithm>

namespace animspec::python {
namespace {

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

int count_characters(std::string_view text) {
    return static_cast<int>(std::count_if(text.begin(), text.end(), starts_character));
}

}  // namespace

std::size_t bytes_in_characters(std::string_view text, int count) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && count-- <= 0) return at;
    }
    return text.size();
}

Lines::Lines(const Source& source) : source_(source) {
    for (std::size_t at = 0; at < source.text.size(); ++at) {
        if (source.text[at] == '\n') starts_.push_back(at + 1);
    }
}

std::string_view Lines::text_of(int line) const {
    if (line < 1 || static_cast<std::size_t>(line) > starts_.size()) return {};
    const std::string_view rest = std::string_view(source_.text).substr(starts_[line - 1]);
    return rest.substr(0, rest.find('\n'));
}

SourceSpan Lines::span(std::size_t begin, std::size_t end) const {
    const auto line =
        static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), begin) - starts_.begin());
    return span_in_line(line, begin - starts_[line - 1], end - starts_[line - 1]);
}

SourceSpan Lines::span(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - source_.text.data());
    return span(begin, begin + part.size());
}

SourceSpan Lines::span_in_line(int line, std::size_t begin, std::size_t end) const {
    const std::string_view text = text_of(line);
    begin = std::min(begin, text.size());
    return {source_.path.string(), line, count_characters(text.substr(0, begin)) + 1,
            std::max(1, count_characters(text.substr(begin, end - begin))), std::string(text)};
}

}  // namespace animspec::python
