#pragma once

#include <functional>
#include "motion/binder.hpp"

namespace animspec {

/// What a course needs to know of a body that takes no steps.
struct Pace {
    double size = 1;  ///< It is as nimble as a body on legs of this length.
    double usual_speed = 1;
    std::function<double(double speed)> cadence;  ///< Cycles a second.
};

/// The course that a spec's gait asks for.
struct Route {
    Course course;
    bool is_steady = false;      ///< One speed and one rate of turn, on ground that is the same everywhere.
    std::vector<double> speeds;  ///< These two are for each frame.
    std::vector<double> distances;
};

/// Whether a gait takes exactly one cycle, however many frames it is given.
bool is_one_cycle(const GaitSpec& spec, const Ground& ground);

/// It also sets the clip's length. Nothing if the legs cannot follow it, which is reported with what they
/// can.
std::optional<Route> bind_route(Binder& binder, const Walker& walker);
std::optional<Route> bind_route(Binder& binder, const Pace& pace);

}  // namespace animspec
