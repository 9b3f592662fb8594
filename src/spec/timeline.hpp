#pragma once

#include "spec/spec.hpp"

namespace animspec {

/// Gives every phase its frames, whichever dialect it is in, and sorts them. Reports and removes each
/// reference to a pose that is missing or that leads back to itself, and notes poses that nothing uses.
void settle_timeline(Spec& spec, Diagnostics& diagnostics);

}  // namespace animspec
