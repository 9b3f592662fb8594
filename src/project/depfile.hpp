#pragma once

#include <string>
#include <vector>

#include "platform/read_log.hpp"

namespace animspec {

/// A rule that Make and Ninja both read: `target` depends on those of `files` that exist. Throws a
/// `write-failed` `Failure` for a name that the syntax cannot hold.
std::string depfile_text(const Path& target, const std::vector<FileRead>& files);

/// Whether a file is laid out as such a rule is, with no recipe.
bool is_own_depfile(const Path& path);

}  // namespace animspec
