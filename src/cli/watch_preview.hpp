#pragma once

#include <functional>

#include "cli/print.hpp"
#include "preview/prepare.hpp"

namespace animspec::cli {

/// Serves the player until interrupted, and calls `prepare` again whenever a file that it read changes.
void watch_preview(const Path& input, const std::function<PreparedPreview()>& prepare, int port,
                   Format format);

}  // namespace animspec::cli
