// What a game needs to know of a clip beside its keys.
#pragma once

#include "motion/program.hpp"
#include "motion/take.hpp"

namespace animspec {

Value extras_of(const Spec& spec, const Program& program, const Take& take);
Value extras_of_still_clip(double fps);

}  // namespace animspec
