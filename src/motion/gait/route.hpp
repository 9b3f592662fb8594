#pragma once

#include "motion/binder.hpp"

namespace animspec {

/// The course that a spec's gait asks for.
struct Route {
    Course course;
    bool is_steady = false;  ///< One speed and one rate of turn, on ground that is the same everywhere.
};

/// Whether a gait takes exactly one cycle, however many frames it is given.
bool is_one_cycle(const GaitSpec& spec, const Ground& ground);

/// It also sets the clip's length. Nothing if the legs cannot follow it, which is reported with what they
/// can.
std::optional<Route> bind_route(Binder& binder, const Walker& walker);

}  // namespace animspec
