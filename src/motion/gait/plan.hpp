// The footstep planner. It turns a course into a rhythm (rhythm.cpp), and that into the spots that each foot
// stands on and when (spots.cpp). Times are the course's samples.
#pragma once

#include <optional>
#include <vector>

#include "motion/gait/course.hpp"
#include "motion/gait/walker.hpp"

namespace animspec {

/// What the legs are about at one sample. Vectors are as the character sees them, with its course's heading
/// taken out.
struct Beat {
    GaitMix mix = GaitMix::UnitX();
    Vec3 velocity = Vec3::Zero();
    double turn_rate = 0;       ///< Radians a second.
    Vec3 lean = Vec3::Zero();   ///< The way that it tilts to keep its balance, times the angle.
    Vec3 shift = Vec3::Zero();  ///< Of the hips, to stay over feet that stairs have moved.
    double hips_turn = 0;
    double cadence = 1;   ///< Cycles a second.
    double stance = 0.6;  ///< The share of the cycle that a foot is down.
    double phase = 0;     ///< In cycles. The first leg that lands in a cycle does so at a whole number.
    double activity = 0;  ///< From 0 when it stands to 1 when it steps.

    /// What the ground passes in one cycle, as the hips see it.
    Vec3 stride() const { return turn_about(Vec3::UnitY(), -hips_turn) * velocity / cadence; }
};

/// The samples from one standstill to the next.
struct Bout {
    int first = 0;
    int last = 0;
};

/// A foot's stay on one spot.
struct Stance {
    double lands = 0;
    double lifts = 0;
    double passed = 0;  ///< When the body is over the spot.
    Place spot;         ///< What takes the foot there from rest, about the origin, on level ground.
};

struct PlanRequest {
    GaitType type = GaitType::Walk;
    bool changes_speed = false;  ///< Then it walks when it is slow, whatever its type.
    bool is_one_cycle = false;   ///< A ring is, however long it lasts.
    double fps = 30;
    Ground ground;
};

struct FootstepPlan {
    Walker walker;
    PlanRequest request;
    Course course;
    std::vector<Beat> beats;  ///< For each sample.
    std::vector<Bout> bouts;
    std::vector<std::vector<Stance>> stances;  ///< For each leg, in order. The first and last never end.
    std::vector<double> progress;              ///< At each sample: metres gone, in which turning counts too.

    const Body& body() const { return *walker.body; }
    const Beat& beat_at_frame(int frame) const { return beats[frame + course.margin]; }
    const Beat& beat_near(double sample) const;

    /// The last of a leg's stances to have begun.
    std::size_t stance_at(std::size_t leg, double sample) const;

    /// What takes the body from rest to its place on the course, about the origin.
    Place carrying(double sample) const { return about(body().standing_point(), course.at(sample)); }
};

/// `course` has no margins.
FootstepPlan plan_footsteps(const Walker& walker, const Course& course, const PlanRequest& request);

void set_rhythm(FootstepPlan& plan);
void choose_spots(FootstepPlan& plan);

}  // namespace animspec
