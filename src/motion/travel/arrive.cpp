// `root_motion.arrive`: the root's way is stretched and bent to a goal, and each foot goes with the part of
// it that it stands on.
#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "motion/gait/course.hpp"
#include "motion/passes.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

/// How much longer travel may be made, as a share of itself: little by longer steps, and much in the air.
constexpr double kStepStretch = 0.4;
constexpr double kFlightStretch = 2;

class Bender {
public:
    Bender(const Program& program, const Take& take) : places_(take.trajectory.places) {
        const double turning_radius = 0.25 * program.body->hip_height;
        for (std::size_t frame = 1; frame < places_.size(); ++frame) {
            const Place& step = steps_.emplace_back(places_[frame - 1].inverse() * places_[frame]);
            const auto is_down = [frame](const std::vector<bool>& foot) {
                return foot[frame - 1] || foot[frame];
            };
            const double stretch =
                std::ranges::any_of(take.contacts.down, is_down) ? kStepStretch : kFlightStretch;
            stretches_.push_back(stretch);
            const double way = horizontal(step.shift).norm() + turning_radius * std::abs(step.heading);
            shares_.push_back(shares_.back() + stretch * way);
        }
        const double whole = shares_.back();
        for (double& share : shares_) share /= whole;
    }

    Vec3 furthest() const { return horizontal(bent(1, 0, 0).back().shift); }

    /// From the start, which keeps its place and heading.
    std::vector<Place> to(const Vec3& goal, std::optional<double> turn) const {
        constexpr int kRounds = 8;
        constexpr double kWidestBow = radians(70);
        const double more_turn = turn ? *turn - (places_.back().heading - places_.front().heading) : 0;
        double stretch = 0;
        double bow = 0;
        // Stretching and bowing the way keep the character facing along it.
        for (int round = 0; round < kRounds && !horizontal(goal).isZero(); ++round) {
            const Vec3 end = horizontal(bent(stretch, more_turn, bow).back().shift);
            const double gain =
                horizontal(bent(stretch + 0.1, more_turn, bow).back().shift).norm() - end.norm();
            if (gain < 1e-3 * horizontal(goal).norm()) break;
            stretch = std::clamp(stretch + 0.1 * (horizontal(goal).norm() - end.norm()) / gain, -1.0, 1.0);
            bow = std::clamp(bow + 1.5 * signed_angle(end, horizontal(goal), CharacterSpace::up()),
                             -kWidestBow, kWidestBow);
        }
        std::vector<Place> places = bent(stretch, more_turn, bow);
        const Vec3 miss = goal - places.back().shift;
        for (std::size_t frame = 0; frame < places.size(); ++frame) {
            places[frame].shift += shares_[frame] * miss;
            places[frame] = places_.front() * places[frame];
        }
        return places;
    }

private:
    /// `stretch` goes from -1, for no travel, to 1 for the most.
    std::vector<Place> bent(double stretch, double more_turn, double bow) const {
        const auto added_turn = [&](std::size_t frame) {
            const double share = shares_[frame];
            return more_turn * share + bow * 4 * share * (1 - share);
        };
        std::vector<Place> places{Place{}};
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            Place step = steps_[i];
            step.shift += horizontal(step.shift) * stretch * (stretch > 0 ? stretches_[i] : 1);
            step.heading += added_turn(i + 1) - added_turn(i);
            places.push_back(places.back() * step);
        }
        return places;
    }

    std::vector<Place> places_;
    std::vector<Place> steps_;
    std::vector<double> stretches_;
    std::vector<double> shares_{0};  ///< Of any change, that is made by each frame.
};

/// For each frame, the time whose move of the body a foot shares: one for a whole stance, and the frame's own
/// if the foot is long off the ground, as in a roll.
std::vector<double> times_of_foot(const std::vector<bool>& down, const std::vector<Foot>& foot, double fps) {
    constexpr double kLongSeconds = 0.35;
    const int last = static_cast<int>(down.size()) - 1;
    std::vector<double> gone{0};
    for (int frame = 1; frame <= last; ++frame)
        gone.push_back(gone.back() + horizontal(foot[frame].ankle - foot[frame - 1].ankle).norm() + 1e-9);
    std::vector<double> times(down.size());
    int lifted = 0;
    const auto swing_to = [&](int frame, double time) {
        for (int k = lifted + 1; k <= frame; ++k) {
            const double stepping =
                std::lerp(times[lifted], time, (gone[k] - gone[lifted]) / (gone[frame] - gone[lifted]));
            times[k] =
                std::lerp(stepping, k, smoothstep(std::min(k - lifted, frame - k) / (kLongSeconds * fps)));
        }
    };
    for (int first = 0; first <= last; ++first) {
        if (!down[first]) continue;
        int end = first;
        while (end < last && down[end + 1]) ++end;
        double time = end == last ? last : (first + end) / 2.0;
        if (first == 0) time = 0;
        swing_to(first, time);
        std::fill(times.begin() + first, times.begin() + end + 1, time);
        lifted = first = end;
    }
    swing_to(last, last);
    return times;
}

void follow_way(const Body& body, const std::vector<Place>& bent, bool keeps_bends, Take& take) {
    Clip& clip = take.clip;
    const Course from{take.trajectory.places};
    const Course to{bent};
    const auto move_at = [&](double time) { return to.at(time) * from.at(time).inverse(); };
    const std::vector<Moment> moments = clip.moments();
    PoseEditor pose(body.skeleton(), clip);
    const auto feet_at = [&pose](const std::vector<Moment>& times, const Leg& leg) {
        return collect<Foot>(times, [&](Moment moment) {
            pose.go_to(moment);
            return foot_in(pose, leg);
        });
    };
    Feet feet;
    for (std::size_t leg = 0; leg < body.legs.size(); ++leg) {
        const std::vector<double> times =
            times_of_foot(take.contacts.down[leg], feet_at(clip.frames(), body.legs[leg]), clip.fps);
        std::vector<Foot>& track = feet.emplace_back(feet_at(moments, body.legs[leg]));
        for (std::size_t i = 0; i < moments.size(); ++i)
            track[i] = about(body.standing_point(), move_at(times[moments[i].frame])) * track[i];
    }
    for (const Moment moment : moments) {
        pose.go_to(moment);
        move_rigidly(body, take.trajectory.carrier, move_at(moment.frame), pose);
    }
    const Samples samples(clip, clip.loop);
    const std::vector<double> drops =
        drops_to_reach(body, clip, samples, feet, std::vector<double>(samples.size()));
    for (int i = 0; i < std::ssize(moments); ++i) {
        pose.go_to(moments[i]);
        pose.move(body.pelvis, -drops[samples.wrap(i)] * CharacterSpace::up());
        for (std::size_t leg = 0; leg < feet.size(); ++leg)
            put_foot(pose, body.legs[leg], feet[leg][i], 0, keeps_bends);
    }
    take.trajectory.places = bent;
}

struct Arrival {
    Vec3 goal;
    std::optional<double> turn;
    Origin origin;
    double spec_metre = 1;

    void operator()(const Program& program, Baked& baked) const {
        const Body& body = *program.body;
        const Place net = baked.trajectory.net();
        if (baked.trajectory.carrier != carrier_of(body) ||
            baked.trajectory.length() + std::abs(net.heading) < 1e-3 * body.scale())
            return baked.refusals.add(Code::InvalidValue, origin,
                                      "this clip stays in place, so it has no travel to stretch",
                                      "move its hips, or start from a gait or a source that travels");
        const Bender bender(program, baked);
        const double furthest = bender.furthest().norm() + 0.25 * body.hip_height;
        if (horizontal(goal).norm() > furthest)
            return baked.refusals.add(Code::InvalidValue, origin,
                                      "this clip goes " +
                                          format_number(horizontal(net.shift).norm() / spec_metre, 2) +
                                          " m, and can be made to go from 0 to " +
                                          format_number(std::floor(100 * furthest / spec_metre) / 100) + " m",
                                      "arrive nearer, or give the clip more steps");
        // The way is that of the point under the hips, about which the root swings as it turns.
        const Vec3 arm = horizontal(body.skeleton().rest_position(carrier_of(body))) - body.standing_point();
        const Vec3 swing = turn_about(CharacterSpace::up(), turn.value_or(net.heading)) * arm - arm;
        follow_way(body, bender.to(goal - swing, turn), program.plays_a_source, baked);
    }
};

}  // namespace

Pass arrive_pass(Binder& binder) {
    const auto& written = binder.spec.root_motion;
    if (!written || !written->value.arrive || !binder.program.root_motion) return {};
    const RootMotionSpec& spec = written->value;
    return Arrival{binder.world_vector(spec.arrive->value),
                   spec.turn_deg ? std::optional(radians(spec.turn_deg->value)) : std::nullopt,
                   spec.arrive->origin, binder.length(1)};
}

}  // namespace animspec
