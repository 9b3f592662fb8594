#pragma once

#include <string>
#include <vector>

#include "spec/spec.hpp"

namespace animspec {

/// The clips of a file whose variables are `globals`. It reports every mistake that needs no rig, and
/// leaves out what is not usable, so that the rest can still be checked against the rig.
std::vector<Spec> decode_specs(const Value& globals, const std::string& default_name,
                               Diagnostics& diagnostics);

/// What one clip's dict may hold.
const Shape& spec_shape();

/// Whether a file sets SPEC, and has nothing that was meant as an animation.
bool describes_other_asset(const Value& globals);

}  // namespace animspec
