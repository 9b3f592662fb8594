// What `inspect` says of a body's volumes.
#pragma once

#include <string>

#include "base/value.hpp"
#include "body/body.hpp"

namespace animspec::cli {

Value volumes_as_value(const Body& body);

/// A table after a blank line. Empty for a rig with no parts.
std::string volumes_as_text(const Body& body);

}  // namespace animspec::cli
