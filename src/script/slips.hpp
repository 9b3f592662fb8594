// Slips for which Python's own words hide the cause. The text is searched only after a spec has failed.
#pragma once

#include <optional>

#include "base/value.hpp"
#include "script/source.hpp"

namespace animspec::script {

/// Rewords and moves `failure`, an exception in `source`, if a known slip caused it.
void name_slip(const Source& source, Diagnostic& failure);

/// For a spec that ran to its end: a dict that has no name, or a comma that wraps one in a tuple.
std::optional<Diagnostic> find_silent_slip(const Source& source, const Value& globals);

/// What to write in place of `name`, if it is a word of JSON or another language.
std::optional<std::string> foreign_word_help(std::string_view name);

}  // namespace animspec::script
