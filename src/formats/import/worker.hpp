// Runs a conversion in a fresh copy of the program, with limits on time and memory. A bare fork would not
// do: the caller may have threads, whose locks a forked child would find held for ever.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "platform/read_log.hpp"

namespace animspec::importing {

/// The worker's command line is this and then the file's path. `main` must hand it to `serve_conversion`.
inline constexpr std::string_view kWorkerArgument = "--import-worker";

using Conversion = std::function<std::string(std::string_view bytes, const Path& path, ReadLog& reads)>;

/// What the worker's conversion returns for `bytes`. Its failure or its death is an `invalid-rig` `Failure`.
std::string convert_in_worker(std::string_view bytes, const Path& path, ReadLog& reads);

/// The worker's side. Returns the exit status.
int serve_conversion(const Path& path, const Conversion& convert);

}  // namespace animspec::importing
