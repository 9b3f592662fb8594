#pragma once

#include <optional>

namespace animspec::script {

/// Where the command line is the one with which the shared library starts the program, runs that
/// library's specs and returns the exit status. `main` calls this before any thread starts.
std::optional<int> run_spawned_server(int argc, char** argv);

}  // namespace animspec::script
