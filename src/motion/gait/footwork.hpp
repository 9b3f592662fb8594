// How a foot goes through its planned stances: how it rolls on each spot, and swings to the next.
#pragma once

#include <optional>

#include "body/foot_roll.hpp"
#include "motion/gait/plan.hpp"
#include "motion/ground/foot.hpp"

namespace animspec {

/// A foot as if the ground were level.
struct Footfall {
    Vec3 ankle = Vec3::Zero();
    double heading = 0;
    double pitch = 0;     ///< Positive lifts the heel.
    double toe_bend = 0;  ///< Likewise, so it is negative on the ball.
    double bank = 0;      ///< About the way that it heads.
};

struct SwingStyle {
    std::optional<double> height;  ///< Unset, the legs' own.
    double vigour = 1;             ///< Scales that.
};

class Footwork {
public:
    Footwork(const FootstepPlan& plan, std::size_t leg);

    /// On the spot of a stance, at any time.
    Footfall standing(std::size_t stance, double sample) const;

    /// From 0 as it lands to 1 as it lifts. It stays halfway through a long stand.
    double share_of_stance(std::size_t stance, double sample) const;

    /// From 0 to 1 in the swing that follows a stance.
    double share_of_swing(std::size_t stance, double sample) const;

    /// What takes the foot from rest to the point under it, without its roll and lift.
    Place place_at(double sample) const;

    /// The foot on the plan's ground, at each frame. Given where its hip is over level ground at each, a
    /// person's leg swings as its knee leads it.
    std::vector<Foot> track(const SwingStyle& style, const std::vector<Vec3>& hips = {}) const;

private:
    class Swing;

    /// The step that leads from a stance, in lengths of the leg, as the foot sees it.
    Vec3 step_from(std::size_t stance) const;
    double usual_stance_samples(double sample) const;
    double roll_at(std::size_t stance, double sample) const;
    Place place_in_swing(std::size_t stance, double share) const;
    double stair_under(std::size_t stance) const;
    Foot on_ground(const Footfall& footfall, const Place& place, double stair) const;

    const FootstepPlan& plan_;
    const Body& body_;
    std::size_t index_;
    const Leg& leg_;
    const std::vector<Stance>& stances_;
    FootPivots pivots_;
    Vec3 pitch_axis_;
    Quat tilt_;
    double roll_scale_;  ///< A foot that is long for its leg rolls less, and lifts its heel no further.
};

}  // namespace animspec
