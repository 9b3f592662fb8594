// What `inspect` says of a face.
#pragma once

#include <set>
#include <string>

#include "base/value.hpp"
#include "body/body.hpp"

namespace animspec::cli {

/// Each name of a morph target once, with its meshes.
Value morphs_as_value(const Body& body);

/// The expressions that the rig can show, with their targets.
Value expressions_as_value(const Body& body);

/// Each name once.
std::vector<std::string> names_of_morphs(const Body& body, const std::set<int>& morphs);

/// A table for each of the two, after a blank line. Empty for a rig with no face.
std::string face_as_text(const Body& body);

}  // namespace animspec::cli
