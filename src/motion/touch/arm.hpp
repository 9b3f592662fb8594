// An arm as something to lay on things: where its palm is, and how easily it takes a posture.
#pragma once

#include "body/body.hpp"

namespace animspec {

/// In the world, at rest, with the hand open. On an arm with no hand bone it is the end of the forearm.
struct Palm {
    Vec3 wrist;
    Vec3 centre;  ///< On the skin.
    Vec3 along;   ///< Toward the fingertips.
    Vec3 facing;
    Vec3 thumbward;
    double length = 0;  ///< Of the whole hand.
    std::vector<Probe> probes;
};

Palm palm_of(const Body& body, int arm);

/// A part of the body, as a pose has placed it.
struct Solid {
    const Volume* part = nullptr;
    Placement inward;  ///< From the world to where the part is at rest.
};

std::vector<Solid> solids_of(const Body& body, const PoseView& pose,
                             const std::function<bool(const Volume&)>& is_wanted);

/// Judges an arm's postures beside one pose of the trunk. A strain of 1 is one joint at the end of what is
/// comfortable. A hand's turn is from rest.
class ArmStrain {
public:
    ArmStrain(const Body& body, const Limb& arm, const PoseView& pose);

    /// How far to roll the arm about its line, as `pose` has it. It changes smoothly with the pose.
    double easiest_roll(const PoseView& pose, const Quat& hand_turn) const;

    /// With the elbow at its easiest. The body is taken to follow a hand that is out of reach.
    double of_reaching(const Placement& hand) const;

private:
    static constexpr int kRolls = 17;
    struct Rolls {
        double first = 0;
        std::array<double, kRolls> strains{};
    };

    Rolls try_rolls(const TwoBones& arm, const Quat& forearm_turn, const Quat& hand_turn) const;
    double of_wrist(const Quat& bend) const;
    double of_crowding(const Vec3& point) const;

    const Body& body_;
    const Limb& arm_;
    std::vector<Solid> trunk_;
    Vec3 shoulder_;
    Vec3 middle_of_range_;
    Vec3 usual_elbow_;  ///< Where it points when the arm is at the middle of its range.
    TwoBones standing_;
    Vec3 wrist_at_rest_;
};

/// A wrist's bend from standing, as pitch, yaw and roll that can be blended: a swing, and a twist about the
/// forearm.
Vec3 wrist_angles(const TurnAxes& hand, const Quat& bend);
Quat wrist_bend(const TurnAxes& hand, const Vec3& angles);

/// By how much a point is too far, or too near, for a standing body to bring its wrist there with ease.
double shortfall(const Body& body, const Limb& arm, const Vec3& wrist);

/// A unit vector away from the middle of the body, at rest.
Vec3 outward_of(const Body& body, const Limb& limb);

}  // namespace animspec
