// What a chain is asked to do at one moment, and the steps that every kind of chain shares.
#pragma once

#include "motion/bake.hpp"

namespace animspec {

/// In world space.
struct Goal {
    Vec3 tip = Vec3::Zero();
    double weight = 1;
    std::optional<Vec3> pole;
    Quat end_turn = Quat::Identity();  ///< From neutral.
    double end_weight = 0;             ///< How far the end takes `end_turn` in place of its own pose.
    RolledFoot rolled;
    double lift = 0;  ///< Metres that a foot's target is above ground level.
};

/// What a target's `rotation` turns about.
inline TurnAxes target_axes(const CharacterSpace& space) {
    return {space.right(), CharacterSpace::up(), -space.forward};
}

/// How a target that has a rotation or a hold turns its hand or foot from neutral.
Quat keyed_turn(const Program& program, const Target& target, const PoseView& pose, Moment moment);

std::vector<Goal> goals_of(const Program& program, const Chain& chain, const Clip& clip,
                           const std::vector<Moment>& moments);

/// Where a chain really sends its tip, once it has eased off near full reach or been stretched.
struct Reach {
    Vec3 tip;
    double extra_length = 0;
};

Reach reach_of(const Chain& chain, const Vec3& root, double length, const Vec3& goal);

/// Moves a chain's joints apart until it is longer by `extra_length`.
void stretch_chain(PoseEditor& pose, const Chain& chain, double extra_length);

/// Remembers a chain's own pose, to blend back toward once IK has had its way.
class ChainFinisher {
public:
    ChainFinisher(const Program& program, const Chain& chain);

    void remember(const PoseView& pose);

    /// Turns the hand or foot, and weighs IK against the remembered pose.
    void finish(PoseEditor& pose, const Goal& goal) const;

private:
    void turn_end(PoseEditor& pose, const Goal& goal) const;

    const Program& program_;
    const Chain& chain_;
    std::vector<std::pair<BoneIndex, Transform>> own_;
};

/// The most that a body may swing between two moments to follow something that has moved by `motion` radians.
double allowed_swing(double motion, Moment previous, double fps);

/// For a solved arm whose target has holds: rolls it to suit them, and revises the turns of its `goals`.
void ease_arm(const Program& program, const Chain& chain, std::vector<Goal>& goals, Clip& clip);

void solve_limb_chain(const Program& program, const Chain& chain, const std::vector<Goal>& goals, Clip& clip);
void solve_long_chain(const Program& program, const Chain& chain, const std::vector<Goal>& goals, Clip& clip);
void solve_aim(const Program& program, const Aim& aim, Clip& clip);

/// Where one of a target's paths is. The target is a blend of them.
Vec3 path_point(const Program& program, const Target& target, const Target::Path& path, const PoseView& pose,
                Moment moment);

}  // namespace animspec
