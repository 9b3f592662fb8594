#pragma once

#include <string>
#include <vector>

#include "animspec/api/animspec.hpp"
#include "base/diagnostic.hpp"

namespace animspec::api {

std::vector<Diagnostic> published(const Diagnostics& diagnostics);

/// Throws an `Error` about an argument.
[[noreturn]] void refuse(std::string message, std::string help = {}, Code code = Code::InvalidValue);

}  // namespace animspec::api
