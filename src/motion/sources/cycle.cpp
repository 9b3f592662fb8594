// `"cycle": "auto"`: finds the two frames of a take that are most alike and one whole cycle apart, and makes
// what lies between them a straight loop.
#include <algorithm>
#include <cmath>
#include <limits>

#include "anim/resample.hpp"
#include "anim/world_turn.hpp"
#include "base/lists.hpp"
#include "motion/contacts/detect.hpp"
#include "motion/sources/sources.hpp"
#include "motion/travel/loop.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

constexpr double kShortestCycleSeconds = 0.2;
constexpr double kLongestCycleSeconds = 8;
/// A cycle's ends differ by less than this share of what its other frames differ from its first by.
constexpr double kLargestMismatch = 0.5;

/// A source at each of its frames, with its travel in its poses.
struct Recording {
    std::vector<SourceFrame> frames;
    std::vector<Place> places;  ///< Of the hips.

    Recording(const Body& body, const Source& source) {
        std::vector<Tick> ticks;
        for (int frame = 0; frame <= source.length + kTimeRounding; ++frame)
            ticks.push_back({1.0 * frame, frame > 0 ? 1.0 : 0.0, {frame}});
        frames = source.play(ticks, false);
        Place place = source.start;
        double heading = 0;
        for (SourceFrame& frame : frames) {
            place = place * frame.step;
            frame.pose = moved_rigidly(body, source.carrier, place, std::move(frame.pose));
            const PoseView pose(body.skeleton(), frame.pose);
            heading += wrap_angle(heading_of(turn_from_rest(pose, body.centre())) - heading);
            places.push_back({horizontal(pose.position(body.centre())) - body.standing_point(), heading});
        }
    }
};

/// A column for each frame: where the joints are beside the hips, and where they are about to be.
Eigen::MatrixXd looks_of(const Body& body, const Recording& take, double fps) {
    constexpr double kSecondsAhead = 0.1;
    std::vector<BoneIndex> joints;
    for (const auto& [role, bone] : body.bones_by_role) {
        if (!is_finger(role.part)) joints.push_back(bone);
    }
    for (const Leg& leg : body.legs) joints.push_back(leg.tip_bone);
    for (BoneIndex bone = body.centre();
         bone < body.skeleton().subtree_end(body.centre()) && body.legs.empty(); ++bone)
        joints.push_back(bone);
    std::erase(joints, body.root);
    const auto rows = 3 * std::ssize(joints);
    const auto count = std::ssize(take.frames);
    Eigen::MatrixXd looks(2 * rows, count);
    for (int frame = 0; frame < count; ++frame) {
        const PoseView pose(body.skeleton(), take.frames[frame].pose);
        const Place back = take.places[frame].inverse();
        for (Eigen::Index joint = 0; joint < std::ssize(joints); ++joint)
            looks.block<3, 1>(3 * joint, frame) =
                back.apply(pose.position(joints[joint]) - body.standing_point());
    }
    for (Eigen::Index frame = 0; frame < count; ++frame) {
        const Eigen::Index before = std::max<Eigen::Index>(frame - 1, 0);
        const Eigen::Index after = std::min(frame + 1, count - 1);
        looks.col(frame).tail(rows) =
            (looks.col(after).head(rows) - looks.col(before).head(rows)) *
            (kSecondsAhead * fps / static_cast<double>(std::max<Eigen::Index>(after - before, 1)));
    }
    return looks;
}

/// From each frame, only the first return counts, so that no cycle is two.
std::optional<FrameRange> best_cycle(const Body& body, const Recording& take, double fps) {
    const Eigen::MatrixXd looks = looks_of(body, take, fps);
    const int count = static_cast<int>(take.frames.size());
    const double least_motion = 1e-4 * body.scale();
    std::optional<FrameRange> best;
    double least = std::numeric_limits<double>::max();
    for (int first = 0; first < count; ++first) {
        const auto gap = [&](int frame) { return (looks.col(frame) - looks.col(first)).norm(); };
        double sum = 0;
        for (int last = first + 1; last < count && last - first <= kLongestCycleSeconds * fps; ++last) {
            const double own = gap(last);
            sum += own;
            const double usual = sum / (last - first);
            const bool is_nearest = own <= gap(last - 1) && (last + 1 == count || own <= gap(last + 1));
            if (last - first < kShortestCycleSeconds * fps || usual < least_motion ||
                own > kLargestMismatch * usual || !is_nearest)
                continue;
            const double mismatch =
                own / usual + 0.2 * std::abs(take.places[last].heading - take.places[first].heading);
            if (mismatch < least) best = FrameRange{first, last};
            least = std::min(least, mismatch);
            break;
        }
    }
    return best;
}

/// The even way that the hips sway about, and the straight step that takes its place.
struct Straightening {
    std::vector<Place> way;
    Place step;

    Straightening(const Body& body, const Recording& take, FrameRange cycle) {
        const int length = cycle.last - cycle.first;
        const Place& from = take.places[cycle.first];
        const Vec3 chord = take.places[cycle.last].shift - from.shift;
        const double turn = take.places[cycle.last].heading - from.heading;
        const auto bend_at = [&](double frame) { return turn * (frame / length - 0.5); };
        double facing = 0;
        for (int frame = 0; frame < length; ++frame)
            facing += (take.places[cycle.first + frame].heading - bend_at(frame)) / length;
        // People walk a little askew. One who goes sideways or backward is meant to.
        if (chord.norm() > kShortestStep * body.scale()) {
            const double askew =
                wrap_angle(signed_angle(body.space.forward, chord, CharacterSpace::up()) - facing);
            facing += std::remainder(askew, kPi / 4);
        }
        Vec3 sum = Vec3::Zero();
        for (int frame = 0; frame < length; ++frame)
            sum += turn_about(CharacterSpace::up(), bend_at(frame + 0.5)) * chord;
        const Vec3 each = chord.isZero() ? chord : Vec3(chord * chord.norm() / sum.norm());
        way.push_back({from.shift, facing + bend_at(0)});
        for (int frame = 0; frame < length; ++frame)
            way.push_back({way.back().shift + turn_about(CharacterSpace::up(), bend_at(frame + 0.5)) * each,
                           facing + bend_at(frame + 1)});
        if (chord.norm() > kShortestStep * body.scale())
            step.shift = turn_about(CharacterSpace::up(), -facing) * each;
    }
};

struct Cycle {
    Clip clip;
    std::vector<MorphOffsets> faces;
    std::multimap<double, std::string> events;
    Place step;  ///< In a frame.

    SourceFrame frame_at(const Body& body, const Tick& tick) const {
        const int before = std::min(static_cast<int>(tick.time), clip.last_frame() - 1);
        SourceFrame frame{clip.pose({before}), {tick.elapsed * step.shift}, {}, faces[before]};
        mix_looks(body, frame, {clip.pose({before + 1}), {}, {}, faces[before + 1]}, tick.time - before);
        const auto end = events.upper_bound(tick.time + kTimeRounding);
        for (auto event = events.lower_bound(tick.time - tick.elapsed - kTimeRounding); event != end; ++event)
            frame.cues.push_back({event->second, tick.time - event->first});
        return frame;
    }
};

Cycle cut_out(const Body& body, const Recording& take, FrameRange range, BoneIndex carrier) {
    const Straightening straight(body, take, range);
    Cycle cycle{Clip(take.frames[range.first].pose, range.last - range.first), {}, {}, straight.step};
    for (int frame = 0; frame <= cycle.clip.last_frame(); ++frame) {
        const SourceFrame& own = take.frames[range.first + frame];
        cycle.clip.set_pose({frame}, moved_rigidly(body, carrier, straight.way[frame].inverse(), own.pose));
        cycle.faces.push_back(own.face);
        for (const Cue& cue : own.cues) {
            if (frame > 0 && cue.ago < 1 - kTimeRounding) cycle.events.emplace(frame - cue.ago, cue.name);
        }
    }
    cycle.faces.back() = cycle.faces.front();
    spread_gap(cycle.clip.pose({0}), cycle.clip);
    return cycle;
}

}  // namespace

Source cycle_of(Binder& binder, const Origin& origin, const Source& inner) {
    const Body& body = binder.body;
    const bool can_search =
        body.centre() != kNoBone && inner.length * body.skeleton().size() <= kMostBoneFrames / 10;
    const std::optional<Recording> take = can_search ? std::optional(Recording(body, inner)) : std::nullopt;
    const std::optional<FrameRange> range = take ? best_cycle(body, *take, binder.program.fps) : std::nullopt;
    if (!range) {
        binder.diagnostics.add(
            Code::InvalidValue, origin,
            can_search ? "no motion comes round again in this take, so it has no cycle"
                       : "this take is too long to search for a cycle, or the rig has no hips",
            R"(a take needs one whole cycle, of 8 seconds at most; choose its part with "trim")");
        return inner;
    }
    const BoneIndex carrier = inner.carrier != kNoBone ? inner.carrier : body.centre();
    const auto cycle = std::make_shared<const Cycle>(cut_out(body, *take, *range, carrier));
    const double length = cycle->clip.last_frame();
    return {.length = length,
            .loops = true,
            .carrier = cycle->step.shift.isZero() ? kNoBone : carrier,
            .neutral = inner.neutral,
            .play = [&body, cycle, length](const std::vector<Tick>& ticks, bool repeats) {
                return play_laps(ticks, length, repeats, [&](const std::vector<Tick>& own) {
                    return collect<SourceFrame>(
                        own, [&](const Tick& tick) { return cycle->frame_at(body, tick); });
                });
            }};
}

}  // namespace animspec
