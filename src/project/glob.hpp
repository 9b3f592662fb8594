// Patterns for specs: *, ?, [a-z] and **. They are relative to a root, or absolute.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "platform/files.hpp"

namespace animspec {

/// The files that match, lexically normal and in no order. A pattern that ends in `**` or in a folder's
/// name means the *.spec.py files below. Wildcards pass over hidden names, and `**` enters each folder
/// once, however many links lead to it. A folder that cannot be read is a warning.
std::vector<Path> expand_glob(const Path& root, const std::string& pattern, Diagnostics& diagnostics);

/// Drops the files that match, or that lie in a folder that does. Here wildcards match hidden names too.
void exclude_glob(const Path& root, const std::string& pattern, std::vector<Path>& files);

}  // namespace animspec
