#include <algorithm>
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// How fast a foot may climb ahead of a stair's edge, in metres a second.
constexpr double kClimbSpeed = 1.5;

/// How far the terrain lifts a foot at each sample. It tilts the foot too.
std::vector<double> terrain_lift(std::size_t leg, Footing& footing) {
    const Survey& survey = footing.survey;
    const Quat tilt = footing.ground.tilt();
    std::vector<double> lifts;
    for (int i = 0; i < survey.size(); ++i) {
        const double clearance = footing.clearance(leg, i);
        footing.feet[leg][i].turn = tilt * footing.feet[leg][i].turn;
        lifts.push_back(clearance - footing.ground.clearance(footing.sole(leg, i)));
    }
    if (footing.ground.stair_rise == 0) return lifts;
    const double climb = kClimbSpeed * footing.body.scale() / survey.fps;
    const auto ramp = [&](int from, int to) {
        if (!footing.planted[leg][to]) lifts[to] = std::max(lifts[to], lifts[from] - climb);
    };
    for (int i = 1; i < survey.size(); ++i) ramp(i - 1, i);
    for (int i = survey.size() - 1; i > 0; --i) ramp(i, i - 1);
    return lifts;
}

}  // namespace

void add_terrain(Footing& footing) {
    const Ground& ground = footing.ground;
    if (ground.level == footing.body.ground && ground.gradient.isZero() && ground.stair_rise == 0) return;
    std::vector<std::vector<double>> lifts;
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) lifts.push_back(terrain_lift(leg, footing));
    for (int i = 0; i < footing.survey.size(); ++i) {
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) {
            footing.feet[leg][i].ankle.y() += lifts[leg][i];
            lowest = std::min(lowest, lifts[leg][i]);
        }
        footing.rise[i] += lowest;
    }
}

}  // namespace animspec
