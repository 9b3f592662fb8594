#pragma once

#include <array>
#include <vector>

#include "body/body.hpp"

namespace animspec {

/// The points of a sole that can touch the ground first: heel, ball and toe tip. A sole that rests above
/// the rig's ground counts as touching at that height, so these are lowered by as much.
struct SolePoints {
    std::array<Vec3, 3> points;

    /// The same sole after a turn about the origin and then a move.
    SolePoints placed(const Quat& turn, const Vec3& shift) const;
};

/// At rest, and in a pose, in world space.
SolePoints sole_points(const Body& body, const Leg& leg);
SolePoints sole_points(const Body& body, const Leg& leg, const PoseView& pose);

/// For each leg and moment.
using SoleTracks = std::vector<std::vector<SolePoints>>;
SoleTracks sole_tracks(const Body& body, const Clip& clip, const std::vector<Moment>& moments);

/// The surface that a character stands on, in world space.
struct Ground {
    double level = 0;              ///< Its height at the origin.
    Vec3 gradient = Vec3::Zero();  ///< Metres of rise for a metre along each axis.
    Vec3 stairs_direction = Vec3::UnitZ();
    double stair_rise = 0;
    double stair_run = 1;

    double height_at(const Vec3& point) const;

    /// The turn that lays a level sole on it.
    Quat tilt() const;

    /// The height of a sole's lowest point over it.
    double clearance(const SolePoints& sole) const;

    /// How the part of a sole that bears on it moves along it. Of several such parts, the one that moves
    /// most nearly as `expected`, since a foot may pivot on any of them.
    Vec3 slip(const SolePoints& from, const SolePoints& to, const Vec3& expected) const;
};

/// How far a foot is carried while it is down, and in how many frames.
struct Stride {
    Vec3 travel = Vec3::Zero();
    double frames = 0;

    void add(const Vec3& step) {
        travel += step;
        ++frames;
    }
};

/// The part of several feet's horizontal moves that they all share.
Vec3 shared_part(const std::vector<Vec3>& moves);

/// The ground's move in one frame under a walk in place: zero unless every stride goes over `shortest` one
/// way.
Vec3 common_pace(const std::vector<Stride>& strides, double shortest);

/// How far a turn has swung the character to the left.
inline double heading_of(const Quat& turn) {
    return twist_angle(turn, CharacterSpace::up());
}

}  // namespace animspec
