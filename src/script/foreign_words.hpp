#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace animspec::script {

/// What to write in place of `name`, if it is a word of JSON or another language.
inline std::optional<std::string> foreign_word_help(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{
        {{"true", "True"}, {"false", "False"}, {"null", "None"}, {"none", "None"}, {"nil", "None"}}};
    for (const auto& [foreign, own] : words) {
        if (to_lower(name) == foreign) return "write " + std::string(own) + ": a spec is Python, not JSON";
    }
    return std::nullopt;
}

}  // namespace animspec::script
