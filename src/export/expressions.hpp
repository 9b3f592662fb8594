#pragma once

#include "anim/clip.hpp"

namespace animspec {

/// A clip of the face alone, in which the targets do what the expressions did, as a VRM player has it.
/// In a difference, for an engine to add, they only add up: what they will meet is not known.
Clip without_expressions(const Morphs& morphs, const Clip& clip, bool is_difference);

}  // namespace animspec
