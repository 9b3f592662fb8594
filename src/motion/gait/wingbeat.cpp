// Flapping flight. A cycle starts with the wings at their highest. Angles are degrees.
#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "motion/gait/bending.hpp"
#include "motion/gait/stroke.hpp"

namespace animspec {
namespace {

struct Wingbeat {
    double phase = 0;
    double hovering = 0;  ///< 1 at no speed, and 0 when it cruises.
    double vigour = 1;

    /// The downstroke takes a little more than half of the cycle, and each part of a wing follows the one
    /// before.
    double angle(double along) const {
        const double even = 2 * kPi * (phase - 0.14 * along);
        return even - 0.16 * (1 - std::cos(even));
    }

    /// 1 halfway up, and 0 all the way down.
    double folding() const { return std::pow(std::max(-std::sin(angle(0.35)), 0.0), 2); }
};

/// What spreads a bone of a wing that is modelled raised or folded. One that is spread keeps its shape.
Quat spreading(const Body& body, const Appendage& wing, std::size_t index, const Vec3& outward) {
    const Vec3 line = line_of(body, wing);
    if (angle_between(horizontal(line), outward) < radians(50)) return turn_between(line, horizontal(line));
    return turn_between(end_of_bone(body, wing, index) - body.skeleton().rest_position(wing.bones[index]),
                        outward);
}

/// It is spread and turned nose down to pull, and its hand sweeps back and hangs on the way up.
void beat_wing(const Body& body, PoseEditor& pose, const Appendage& wing, const Wingbeat& beat) {
    const double side = wing.side == Side::Left ? -1 : 1;
    const Vec3 outward = side * body.space.right();
    const Quat trunk = turn_from_rest(pose, body.skeleton().parent(wing.bones.front()));
    const std::vector<double> places = places_along(body, wing);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double along = places[i];
        const double hand = smoothstep((along - 0.25) / 0.4);
        // The bone at the shoulder has the body beside it, and less room.
        const double swing = beat.vigour * (36 + 16 * along) * std::lerp(0.5, 1, smoothstep(along / 0.15));
        const double raised = 8 + swing * std::cos(beat.angle(along)) - 14 * hand * beat.folding();
        const double back = beat.folding() * std::lerp(-6, 44, hand) +
                            (7 + 14 * beat.hovering) * std::cos(beat.angle(along) + 0.4);
        const double nose_down = (4 + 14 * along) * std::sin(beat.angle(along));
        const Quat turn = turn_about(outward.cross(CharacterSpace::up()), radians(raised)) *
                          turn_about(CharacterSpace::up(), radians(-side * back)) *
                          turn_about(body.space.right(), -radians(nose_down));
        pose.set_world_rotation(wing.bones[i], trunk * turn * spreading(body, wing, i, outward) *
                                                   body.standing.world[wing.bones[i]].rotation);
    }
}

/// How far above level one joint lies from another, at rest.
double slope_deg(const Body& body, BoneIndex from, BoneIndex to) {
    if (from == kNoBone || to == kNoBone) return 0;
    const Vec3 line = body.skeleton().rest_position(to) - body.skeleton().rest_position(from);
    return degrees(std::atan2(line.y(), std::abs(line.dot(body.space.forward))));
}

}  // namespace

void pose_flight(const Stroke& stroke, PoseEditor& pose, int frame) {
    const Body& body = *stroke.body;
    const double speed = stroke.speeds[frame];
    const double hovering = 1 - smoothstep(speed / (0.5 * stroke.pace.usual_speed));
    const Wingbeat beat{stroke.phases[frame], hovering,
                        1 + 0.2 * stroke.energy + 0.1 * stroke.weight + 0.1 * hovering};
    const auto wave = [&beat](double peak) { return std::cos(2 * kPi * (beat.phase - peak)); };
    const Vec3 nose_down = -radians(1) * body.space.right();
    const BoneIndex head = body.bone(Part::Head);

    // The trunk lies along the stream, and rears to hover. The downstroke lifts it.
    const double stance = slope_deg(body, body.centre(), body.spine.empty() ? kNoBone : body.spine.back());
    const double pitch =
        std::max(stance - 6, 0.0) * (1 - hovering) - std::max(28 - stance, 0.0) * hovering + 2.5 * wave(0.85);
    const double bank =
        std::clamp(std::atan(speed * stroke.turn_rate(frame) / kGravity), -radians(60), radians(60));
    pose.turn(body.centre(), turn_about(body.space.forward, -bank) * from_rotation_vector(pitch * nose_down));
    pose.move(body.centre(), 0.07 * stroke.pace.size * beat.vigour * wave(0.6) * CharacterSpace::up());

    // The neck reaches ahead, and the head holds its line.
    const double reach =
        body.neck.empty()
            ? 0
            : 0.45 * (1 - hovering) * std::clamp(slope_deg(body, body.neck.front(), head) - pitch, 0.0, 60.0);
    const double neck = body.neck.empty() ? 0 : reach - 0.5 * pitch + 3 * wave(0.6);
    share_turn(body, pose, body.neck,
               neck * nose_down + 0.3 * std::tanh(stroke.turn_rate(frame)) * CharacterSpace::up());
    add_turn(body, pose, head,
             -std::clamp(pitch + neck, -50.0, 50.0) * nose_down + 0.5 * bank * body.space.forward);

    for (const Appendage& wing : body.wings) beat_wing(body, pose, wing, beat);
    for (const Appendage& tail : body.tails) {
        const Vec3 line = line_of(body, tail);
        const double droop = degrees(std::atan2(-line.y(), horizontal(line).norm()));
        shape_appendage(body, pose, tail, [&](double along) {
            return Vec3(
                radians((1 - hovering) * 0.8 * (droop - pitch) + (2 + 9 * along) * wave(0.75 + 0.45 * along)),
                0.4 * along * std::tanh(stroke.turn_rate(frame)), 0);
        });
    }
    for (const Leg& leg : body.legs)
        tuck_leg(body, pose, leg, 1 - 0.55 * hovering, {0.02 * wave(0.9), 0.025 * wave(0.75)});
}

}  // namespace animspec
