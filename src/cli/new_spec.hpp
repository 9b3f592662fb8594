// For the commands that write a spec.
#pragma once

#include "compile/compile.hpp"

namespace animspec::cli {

/// Throws a `Failure` if anything is at `path`, since a spec is somebody's work.
void check_is_new(const Path& path, const script::Limits& limits);

/// A rig that the command line names, as the spec at `spec_path` must name it.
std::string rig_from(const std::string& rig, const Path& spec_path);

}  // namespace animspec::cli
