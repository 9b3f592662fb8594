// Ground contact makes a plan for the feet, changes it step by step, and then poses the legs to it.
// ground_contact.cpp lists the steps. Heights are worked out on level ground, and the terrain is added last.
#pragma once

#include <algorithm>
#include <cmath>

#include "motion/contacts/detect.hpp"
#include "motion/ground/survey.hpp"
#include "solve/offsets.hpp"

namespace animspec {

/// For each leg and sample.
using FootFlags = std::vector<std::vector<bool>>;
using ToeDips = std::vector<std::vector<double>>;

// A body that is further than this from its place has moved there, and takes its feet along.
constexpr double kFurthestLean = 0.5;
constexpr double kFurthestTwist = radians(75);

/// Where the feet and the pelvis are to be, at each sample of a survey.
struct Footing {
    Footing(const Body& its_body, const Survey& its_survey, const Ground& terrain,
            const Trajectory& its_trajectory);

    const Body& body;
    const Survey& survey;
    const Ground& ground;
    const Trajectory& trajectory;  ///< A cyclic survey closes over one lap of it.
    Feet feet;
    Feet uncorrected;                       ///< A source's feet, moved only by `undo_lean`.
    FootFlags planted;                      ///< Flat on a spot. A foot that is only down may roll.
    std::vector<std::vector<double>> held;  ///< 1 while a foot is planted, and fading to 0 around that.
    std::vector<double> rise;               ///< Of the pelvis, before any drop that the legs need to reach.
    std::vector<double> airborne;           ///< From 0 on the ground to 1 in flight.

    std::vector<bool> flying;  ///< The spec says that it is.

    bool is_over_a_source() const { return !uncorrected.empty(); }
    Place lap() const { return trajectory.lap_about(body.standing_point()); }

    /// Before or past the ends of a cycle, it is in the lap before or after.
    SolePoints sole(std::size_t leg, int i) const;
    double clearance(const SolePoints& points) const {
        return Ground{.level = body.ground}.clearance(points);
    }
    double clearance(std::size_t leg, int i) const { return clearance(sole(leg, i)); }

    /// How much a foot has a say in where the pelvis goes, once it is on the terrain.
    double grounded(std::size_t leg, int i) const;

    /// The soles as they will lie on the slope.
    FootTracks tracks() const;

    Smoothness smoothness() const;

    /// `least_offsets`, which go through a snap unchanged where they may.
    std::vector<Vec3> offsets(std::vector<OffsetRule> rules) const;
};

// Under poses.

/// Where the poses neither step, lift nor jump with a foot.
FootFlags infer_planted(const Body& body, const Survey& survey, double jump_height);

/// Puts each planted foot flat on its spot. The first pose sets the stance.
void pin_feet(const Neutral& neutral, bool were_stated, Footing& footing);

/// Tilts a foot that is long for its leg less, so that its toes dip no further than a person's would.
void level_long_feet(Footing& footing);

/// Lowers the body until its lowest foot touches, unless it jumps. With no `jump_height` the contacts were
/// stated, and say when it does.
void settle_heights(std::optional<double> jump_height, Footing& footing);

/// The contacts of feet that the poses step with.
Contacts detect_steps(const Footing& footing, const FootTracks& tracks);

// Over a source.

/// Puts the feet back where they were before the poses leant the pelvis, unless they have taken it far.
void undo_lean(const Clip& posed, const Clip& unposed, double jump_height, Footing& footing);

/// Toes give way to a floor, and a capture's often point into it. This turns them up to level, and gives how
/// far.
ToeDips level_toes(Footing& footing);

/// Lets the toes point down again, as far as the ground allows. Those that move stay `margin` above it.
void restore_toes(const ToeDips& dips, double margin, Footing& footing);

/// Raises or lowers the whole motion, so that its floor is the ground.
void level_floor(Footing& footing);

/// Lays flat each foot that is down and nearly so.
void flatten_feet(const FootFlags& down, Footing& footing);

// For both.

/// Sets each foot that is down on the ground, and holds it there at the least offset from its own motion.
/// A slide over `longest_slide` is left, as the author's own.
void lock_feet(const FootTracks& tracks, const Contacts& contacts, double longest_slide, Footing& footing);

struct Lift {
    double highest = 0;
    double slope = 0;  ///< Of its rise and its landing.
};

/// Lifts a foot that the body does not need clear of the ground as it moves over it.
void lift_swinging_feet(const Contacts& contacts, Lift lift, Footing& footing);

/// Each foot follows the ground under it, and the body follows the lowest.
void add_terrain(Footing& footing);

/// Under poses: lowers the pelvis just until the legs reach.
void drop_to_reach(const Clip& clip, Footing& footing);

/// Over a source: moves it smoothly with the feet, so that the knees stay much as they were.
void follow_feet(Clip& clip, Footing& footing);

void pose_legs(const Footing& footing, Clip& clip);

}  // namespace animspec
