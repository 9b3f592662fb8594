// What `inspect` says of legs, tails, wings and jaws.
#pragma once

#include "base/value.hpp"
#include "body/body.hpp"

namespace animspec::cli {

Value bone_names(const Body& body, const std::vector<BoneIndex>& bones);
Value appendages_as_value(const Body& body, const std::vector<Appendage>& parts);

/// The `anatomy` key that states what was found.
Value anatomy_as_value(const Body& body);

/// The same, to paste into a spec. Empty for a person with no tail or wings.
std::string anatomy_as_text(const Body& body);

}  // namespace animspec::cli
