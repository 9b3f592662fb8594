#pragma once

#include <functional>
#include <string_view>

#include "base/diagnostic.hpp"
#include "base/value.hpp"

namespace animspec::cli {

enum class Format { Text, Json, Sarif, Github };

void print_output(std::string_view text);
void print_error(std::string_view text);
void print_json(const Value& value);

/// Throws a `write-failed` `Failure` if any of what was printed to standard output was lost.
void check_standard_output();

/// Text goes to standard error. A machine format goes to standard output, even when there is nothing to
/// report.
void print_diagnostics(const Diagnostics& diagnostics, Format format);

/// Returns the exit status of `work`, or prints what it throws and returns that of failure.
int reporting_failure(Format format, const std::function<int()>& work);

}  // namespace animspec::cli
