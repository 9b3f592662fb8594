// Gaits that take no steps: flying, swimming and slithering.
#pragma once

#include "motion/gait/gait.hpp"
#include "motion/gait/route.hpp"

namespace animspec {

/// The bones that a wave runs down, from the head to the end of the tail.
struct BodyLine {
    struct Link {
        BoneIndex bone = kNoBone;
        double behind = 0;             ///< How far its joint is behind the front of the line.
        double end_behind = 0;         ///< The same for where it ends, which may be ahead of its joint.
        Vec3 heading = Vec3::UnitZ();  ///< The level way toward the head, at rest.
    };

    std::vector<Link> links;  ///< Parents first.
    double length = 0;
    double front = 0;  ///< How far the line starts ahead of `Body::standing_point`.
    bool waves_upright = false;
};

/// It has no links if the body is too short to bend.
BodyLine body_line(const Body& body);

struct Stroke : Journey {
    const Body* body = nullptr;
    GaitType type = GaitType::Fly;
    Pace pace;
    double fps = 30;
    BodyLine line;                  ///< Empty in flight.
    std::vector<double> distances;  ///< These three are for each frame.
    std::vector<double> speeds;
    std::vector<double> phases;  ///< In cycles.
    double stride = 1;           ///< What a slithering body covers in one.

    /// Radians a second, to the left.
    double turn_rate(int frame) const;
};

/// Nothing if the body cannot go so, which is reported.
std::optional<Stroke> stroke_for(Binder& binder);

/// Sets its course and its rhythm. False if it cannot, which is reported.
bool follow_route(Binder& binder, const Route& route, Stroke& stroke);

/// Poses the whole body, in place.
void pose_stroke(const Stroke& stroke, Clip& clip);

void pose_flight(const Stroke& stroke, PoseEditor& pose, int frame);
void pose_swim(const Stroke& stroke, PoseEditor& pose, int frame);
void pose_slither(const Stroke& stroke, PoseEditor& pose, int frame);

/// Draws a leg up and back out of the stream, by a share of the whole way. `paddle` is added, in leg lengths
/// forward and up.
void tuck_leg(const Body& body, PoseEditor& pose, const Leg& leg, double share,
              const Eigen::Vector2d& paddle = {0, 0});

}  // namespace animspec
