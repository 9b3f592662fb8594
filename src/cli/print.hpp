#pragma once

#include <string_view>

#include "animspec/base/diagnostic.hpp"
#include "animspec/base/value.hpp"

namespace animspec::cli {

enum class Format { Text, Json };

void print_output(std::string_view text);
void print_error(std::string_view text);
void print_json(const Value& value);

/// Text goes to standard error. A machine format goes to standard output, even when there is nothing to
/// report.
void print_diagnostics(const Diagnostics& diagnostics, Format format);

}  // namespace animspec::cli
