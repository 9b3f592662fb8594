// Where a character looks. That is in the bones of its eyes, or else in the four look expressions.
#pragma once

#include "body/body.hpp"

namespace animspec {

/// A line of sight, from straight ahead of the head.
struct Gaze {
    double left = 0;
    double down = 0;
};

bool turns_an_eye(const Body& body, const Morph& look);

/// Whether a morph changes anything on this body: a mesh, or the bones of the eyes.
bool shows(const Body& body, int morph);

/// On a body that looks by turning its eyes, turns them as the clip's look expressions say, and drops those.
void turn_eyes(const Body& body, Clip& clip);

/// For each of a clip's moments. Empty if it leaves the eyes alone.
std::vector<Gaze> gazes_of(const Body& body, const Clip& clip);

}  // namespace animspec
