// Jointed rigid bodies as plain data, for a physics engine to move. Metres, kilograms and seconds; Y is up.
#pragma once

#include <functional>
#include <vector>

#include "anim/math.hpp"

namespace animspec {

struct RigidPlace {
    Quat rotation = Quat::Identity();
    Vec3 position = Vec3::Zero();
};

/// A body reaches this far beyond the corners of its pieces.
constexpr double kRigidRounding = 0.012;

/// Holds a body to its parent. Everything is in world space at the start.
struct RigidJoint {
    int parent = -1;  ///< An earlier body, or -1 for none.
    Vec3 pivot = Vec3::Zero();
    /// The joint's axes as each body carries them. The limits bound the turn from the first to the second,
    /// as angles about x, the new y and the newest z; that about y must stay short of a right angle.
    Quat axes_on_parent = Quat::Identity();
    Quat axes_on_child = Quat::Identity();
    Vec3 low = Vec3::Zero();
    Vec3 high = Vec3::Zero();
    double friction = 0;  ///< The torque that it takes to turn it.
    double buckle = 0;    ///< A torque about x for the first moments, so that straight legs give way.
};

struct RigidBody {
    RigidPlace start;                       ///< Of its centre of mass.
    std::vector<std::vector<Vec3>> pieces;  ///< The corners of convex shapes, in its own space.
    double mass = 1;
    double inertia = 1;  ///< The same about every axis.
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero();
    RigidJoint joint;
};

struct RigidScene {
    std::vector<RigidBody> bodies;
    RigidPlace floor;               ///< A plane, level before it is turned.
    std::vector<RigidPlace> steps;  ///< The middle of each tread, across which x runs.
    double tread_depth = 0;
    double frame_seconds = 0;
    int frames = 0;
};

/// Each body's placement at each frame after the start. It ends early once everything lies still.
using RigidMotion = std::vector<std::vector<RigidPlace>>;
using Simulator = std::function<RigidMotion(const RigidScene&)>;

}  // namespace animspec
