#pragma once

#include <pybind11/pytypes.h>

#include "script/evaluate.hpp"
#include "script/fault.hpp"

namespace animspec::script {

/// What a spec's author needs to know of an exception, placed in their own innermost frame.
Fault explain_exception(const pybind11::error_already_set& error, const Limits& limits);

Fault memory_fault(const Limits& limits);

}  // namespace animspec::script
