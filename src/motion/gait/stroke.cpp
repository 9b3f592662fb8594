#include "motion/gait/stroke.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "base/text.hpp"
#include "motion/gait/bending.hpp"

namespace animspec {
namespace {

/// A slithering body holds about two waves, and they wind away a fifth of their length.
constexpr double kSlitherStride = 0.4;
/// A fish goes about this share of its length in one beat of its tail.
constexpr double kSwimStride = 0.65;

/// Larger wings beat more slowly: a pigeon's five times a second, and an eagle's twice.
Pace pace_of_flight(const Body& body, double fps) {
    constexpr double kFewestFrames = 10;
    double span = 0;
    for (const Appendage& wing : body.wings) span = std::max(span, 2 * line_of(body, wing).norm());
    const double usual = 8 * std::pow(span, 0.25);
    const double beats = std::min(3.3 * std::pow(span, -0.7), fps / kFewestFrames);
    return {span / 4, usual,
            [=](double speed) { return beats * std::lerp(1.15, 1, smoothstep(speed / usual)); }};
}

Pace pace_of_wave(const BodyLine& line, double stride, double usual_cadence) {
    const double way = stride * line.length;
    return {line.length / 4, usual_cadence * way,
            [=](double speed) { return std::hypot(speed / way, 0.3 * usual_cadence); }};
}

bool can_stroke(Binder& binder, const Stroke& stroke) {
    const GaitSpec& spec = *binder.spec.gait;
    const auto refuse = [&](Code code, const Origin& origin, const char* message, const char* help) {
        binder.diagnostics.add(code, origin, message, help);
        return false;
    };
    if (stroke.type == GaitType::Fly) {
        return (!binder.body.wings.empty() && binder.body.centre() != kNoBone) ||
               refuse(Code::InvalidRig, spec.origin.key(),
                      "it takes wings to fly, and none were found on this rig",
                      R"(name them: "anatomy": {"wings": {"L": ["FIRST", "LAST"], "R": [...]}})");
    }
    if (stroke.line.links.empty())
        return refuse(
            Code::InvalidRig, spec.origin.key(),
            "this gait is a wave down a body that lies level, and this rig has no such line of bones",
            R"(if it has a tail, name it: "anatomy": {"tails": [["FIRST", "LAST"]]})");
    return spec.direction_deg == 0 ||
           refuse(Code::InvalidValue, spec.origin / "direction_deg", "this gait goes head first",
                  R"(steer it with "turn_deg" or a "path")");
}

/// A loop holds whole cycles. False if a slithering one goes too short a way for that, which is reported.
bool set_phases(Binder& binder, Stroke& stroke) {
    const bool keeps_to_track = stroke.type == GaitType::Slither;
    stroke.stride = kSlitherStride * stroke.line.length;
    stroke.phases = {0};
    for (std::size_t frame = 1; frame < stroke.speeds.size(); ++frame) {
        const double speed = (stroke.speeds[frame - 1] + stroke.speeds[frame]) / 2;
        stroke.phases.push_back(stroke.phases.back() +
                                (keeps_to_track ? speed / stroke.stride : stroke.pace.cadence(speed)) /
                                    stroke.fps);
    }
    const double cycles = stroke.phases.back();
    if (!stroke.course.cyclic || cycles == 0) return true;
    if (keeps_to_track && cycles < 0.45) {
        if (!binder.program.loop) return true;
        binder.diagnostics.add(Code::InvalidValue, binder.spec.gait->origin.key(),
                               "a loop must slither " +
                                   format_number(0.46 * stroke.stride / binder.length(1), 2) +
                                   " m or more, to hold a whole wave",
                               R"(raise the speed, or lengthen or leave out "duration_frames")");
        return false;
    }
    const double scale = std::max(std::round(cycles), 1.0) / cycles;
    for (double& phase : stroke.phases) phase *= scale;
    stroke.stride /= scale;
    return true;
}

}  // namespace

double Stroke::turn_rate(int frame) const {
    return (course.at_frame(frame + 1).heading - course.at_frame(frame - 1).heading) * fps / 2;
}

std::optional<Stroke> stroke_for(Binder& binder) {
    Stroke stroke;
    stroke.body = &binder.body;
    stroke.type = binder.spec.gait->type;
    stroke.fps = binder.program.fps;
    if (stroke.type != GaitType::Fly) stroke.line = body_line(binder.body);
    if (!can_stroke(binder, stroke)) return std::nullopt;
    const double unit_cadence = 1 / std::sqrt(stroke.line.length);
    if (stroke.type == GaitType::Fly) stroke.pace = pace_of_flight(binder.body, stroke.fps);
    if (stroke.type == GaitType::Swim)
        stroke.pace = pace_of_wave(stroke.line, kSwimStride, 1.5 * unit_cadence);
    if (stroke.type == GaitType::Slither)
        stroke.pace = pace_of_wave(stroke.line, kSlitherStride, 0.9 * unit_cadence);
    return stroke;
}

bool follow_route(Binder& binder, const Route& route, Stroke& stroke) {
    stroke.course = with_margins(route.course, 1);
    stroke.speeds = route.speeds;
    stroke.distances = route.distances;
    return set_phases(binder, stroke);
}

void pose_stroke(const Stroke& stroke, Clip& clip) {
    clip = Clip(stroke.body->standing.pose, clip.last_frame(), clip.fps, clip.loop);
    PoseEditor pose(stroke.body->skeleton(), clip);
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        pose.go_to({frame});
        if (stroke.type == GaitType::Fly) pose_flight(stroke, pose, frame);
        if (stroke.type == GaitType::Swim) pose_swim(stroke, pose, frame);
        if (stroke.type == GaitType::Slither) pose_slither(stroke, pose, frame);
    }
}

void tuck_leg(const Body& body, PoseEditor& pose, const Leg& leg, double share,
              const Eigen::Vector2d& paddle) {
    if (leg.sprawls) return;
    const bool is_fore = leg.name.starts_with("front");
    const Vec3 at_rest = leg.ankle - body.skeleton().rest_position(leg.upper);
    const double length = at_rest.norm();
    const Vec3 tucked =
        body.space.to_world({at_rest.dot(body.space.right()), (is_fore ? -0.25 : -0.8) * length,
                             (is_fore ? -0.62 : -0.5) * length});
    const Vec3 wanted =
        at_rest + share * (tucked - at_rest) + length * body.space.to_world({0, paddle.x(), paddle.y()});
    const Quat trunk = turn_from_rest(pose, body.skeleton().parent(leg.upper));
    const Quat toes_back = turn_about(body.space.right(), -share * radians(is_fore ? 85 : 100));
    put_foot(pose, leg,
             {.ankle = pose.position(leg.upper) + trunk * wanted, .turn = trunk * toes_back, .lifted = 1}, 0);
}

}  // namespace animspec
