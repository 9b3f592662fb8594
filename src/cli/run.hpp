#pragma once

namespace animspec::cli {

/// Runs a command line. Returns 0 for success, 1 if a spec, rig or output failed, and 2 for wrong usage.
int run(int argc, const char* const* argv);

}  // namespace animspec::cli
