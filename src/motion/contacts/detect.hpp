// The one test for whether a foot is on the ground. Lengths are for hips at 0.95 m.
#pragma once

#include <limits>
#include <optional>

#include "body/ground.hpp"
#include "motion/contacts/samples.hpp"
#include "motion/take.hpp"

namespace animspec {

/// A foot that moves less than this has shifted its weight, and has not stepped.
constexpr double kShortestStep = 0.15;

/// How exact a motion's contacts are expected to be.
struct ContactRule {
    double near = 0;  ///< A foot lower than this is visiting the ground.
    double rise = 0;  ///< It is down within this of its lowest on that visit, or of the lowest foot,
    /// if it slides at less than this many metres a second, plus this share of the body's speed.
    double slow = std::numeric_limits<double>::infinity();
    double share_of_speed = 0;
    /// Its heights move as real feet do, so a rise counts as speed; and its pace may vary.
    bool is_captured = false;

    bool goes_by_height() const { return slow == std::numeric_limits<double>::infinity(); }
};

/// For feet that were put on the ground.
constexpr ContactRule kExactContact{0.01, 0.001};
/// For feet that nobody placed, in a clip that should stand.
constexpr ContactRule kRoughContact{0.05, 0.05};
/// For recorded or retargeted motion, whose feet hover, sink and drift a little.
constexpr ContactRule kCapturedContact{0.08, 0.025, 0.25, 0.15, true};

/// Where the soles go.
struct FootTracks {
    const Samples& samples;
    Ground ground;
    double scale = 1;
    SoleTracks soles;  ///< For each leg and sample.
    /// Metres that the body goes on the way to each frame. Empty if it stays in place.
    std::vector<double> travel;
    std::optional<Place> lap;  ///< What a cycle moves the body by, about the origin, if its ends meet.

    void follow(const Body& body, const Trajectory& trajectory);
    double height(std::size_t leg, int i) const { return ground.clearance(soles[leg][samples.wrap(i)]); }

    /// The sole at the sample before, if the way from there takes a frame.
    std::optional<SolePoints> sole_before(std::size_t leg, int i) const;

    /// How the part of a sole that bears moves on the way to a sample; see `Ground::slip`. Nothing at a jump.
    std::optional<Vec3> slip(std::size_t leg, int i, const Vec3& expected = Vec3::Zero()) const;
};

/// For each sample, and not each frame. `pace` is a first guess, if the clip walks in place.
Contacts detect_contacts(const FootTracks& tracks, const ContactRule& rule, std::vector<Vec3> pace = {});

/// How far the ground passes at each sample, from the feet that are low. Empty unless all feet step in place.
std::vector<Vec3> guess_pace(const FootTracks& tracks, const ContactRule& rule);

/// The one pace at which the feet are carried while down. Empty unless the body stays in place, and each foot
/// is lifted and carried the same way.
std::vector<Vec3> steady_pace(const FootTracks& tracks, const std::vector<std::vector<bool>>& down);

}  // namespace animspec
