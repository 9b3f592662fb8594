// Slips for which Python's own words hide the cause. The text is searched only after a spec has failed.
#pragma once

#include <optional>

#include "animspec/base/value.hpp"
#include "animspec/python/source.hpp"

namespace animspec::python {

/// Rewords and moves `failure`, an exception in `source`, if a known slip caused it.
void name_slip(const Source& source, Diagnostic& failure);

/// For a spec that ran to its end: a dict that has no name, or a comma that wraps one in a tuple.
std::optional<Diagnostic> find_silent_slip(const Source& source, const Value& globals);

}  // namespace animspec::python
