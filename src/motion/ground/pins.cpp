#include "motion/ground/pins.hpp"

#include <algorithm>

#include "motion/ground/infer.hpp"

namespace animspec {
namespace {

// A body that is further than this from its place has moved there, and takes its feet along.
constexpr double kFurthestLean = 0.5;
constexpr double kFurthestTwist = radians(75);
// The same for a foot that comes down again: nearer than this, it finds its first spot.
constexpr double kFurthestReturn = 0.25;
constexpr double kShortestFadeSeconds = 0.2;
constexpr double kFastestFade = 1;  ///< Metres a second.

struct Spot {
    Vec3 ankle;
    double heading = 0;
};

std::vector<std::vector<bool>> planted_as_written(const GroundContact& contact, const Survey& survey) {
    std::vector<std::vector<bool>> planted(survey.feet.size(), std::vector<bool>(survey.size()));
    for (const Contact& written : *contact.contacts) {
        const auto covers = [&written](int frame) {
            return frame >= written.frames.first && frame <= written.frames.last;
        };
        for (int i = 0; i < survey.size(); ++i) {
            const Moment moment = survey.moments[i];
            const int frame = moment.before_snap ? moment.frame - 1 : moment.frame;
            if (covers(frame) || (survey.cyclic && covers(frame + survey.last_frame)))
                planted[written.leg][i] = true;
        }
    }
    return planted;
}

class Pinner {
public:
    Pinner(const Program& program, const Survey& survey)
        : program_(program), survey_(survey), inferred_(!program.ground_contact->contacts) {
        const auto planted =
            inferred_ ? infer_planted(program, survey) : planted_as_written(*program.ground_contact, survey);
        std::vector<Vec3> first_offsets;
        for (std::size_t foot = 0; foot < planted.size(); ++foot) {
            pinnings_.push_back({survey.runs(planted[foot]), std::vector<Hold>(survey.size())});
            if (planted[foot][0]) first_offsets.push_back(survey.feet[foot][0].own_offset);
        }
        crouch_ = shared_part(first_offsets);
        if (!inferred_ && survey.cyclic) pace_ = pace_of_walk_in_place();
    }

    std::vector<Pinning> finish() {
        for (std::size_t foot = 0; foot < pinnings_.size(); ++foot) {
            for (const Run& stance : pinnings_[foot].stances) pin(foot, stance);
            ease(pinnings_[foot]);
        }
        return std::move(pinnings_);
    }

private:
    const FootSample& sample(std::size_t foot, int i) const { return survey_.feet[foot][survey_.wrap(i)]; }
    Spot posed_spot(std::size_t foot, int i) const {
        return {sample(foot, i).ankle, heading_of(sample(foot, i).turn)};
    }

    /// The ground's move in a frame, when every contact of a loop carries its foot the same way.
    std::optional<Vec3> pace_of_walk_in_place() const {
        std::vector<Stride> strides;
        for (std::size_t foot = 0; foot < pinnings_.size(); ++foot) {
            for (const Run& stance : pinnings_[foot].stances) {
                strides.push_back(
                    {horizontal(sample(foot, stance.last()).ankle - sample(foot, stance.first).ankle),
                     survey_.seconds(stance) * survey_.fps});
            }
        }
        const Vec3 pace = common_pace(strides, kShortestStep * program_.body_scale());
        return pace.isZero() ? std::nullopt : std::optional(pace);
    }

    /// Whether the body at `i` is within `distance` of standing over its root.
    bool stands_near_root(int i, double distance) const {
        const BodySample& body = survey_.body[i];
        const Vec3& neutral = program_.neutral().world[program_.body()].position;
        return horizontal(body.root.undo(neutral + body.offset) - neutral).norm() <=
                   distance * program_.body_scale() &&
               std::abs(wrap_angle(body.heading - body.root.heading)) <= kFurthestTwist;
    }

    /// Where the leg's own first pose puts the foot, whatever the hips do; else where the poses put it down.
    Spot spot_at(std::size_t foot, int i) const {
        const auto& stances = pinnings_[foot].stances;
        Spot home{program_.rig->legs[foot].ankle};
        if (survey_.holds_start(stances.front()) || survey_.holds_start(stances.back())) {
            home = {home.ankle + horizontal(sample(foot, 0).own_offset) - crouch_,
                    heading_of(sample(foot, 0).own_turn)};
        }
        const GroundMove& root = survey_.body[i].root;
        home = {root.apply(home.ankle), home.heading + root.heading};
        if (i == 0) return stands_near_root(i, kFurthestLean) ? home : posed_spot(foot, i);
        const bool comes_back =
            stands_near_root(i, kFurthestReturn) &&
            horizontal(sample(foot, i).ankle - home.ankle).norm() < kShortestStep * program_.body_scale();
        return comes_back && inferred_ ? home : posed_spot(foot, i);
    }

    /// The spot at moment `i` of a stance, which took `spot` at the moment `taken`.
    Spot moved(const Spot& spot, int taken, int i) const {
        if (pace_)
            return {spot.ankle + *pace_ * (survey_.frame_at(i) - survey_.frame_at(taken)), spot.heading};
        if (!inferred_) return spot;
        const GroundMove& then = survey_.body[survey_.wrap(taken)].root;
        const GroundMove& now = survey_.body[survey_.wrap(i)].root;
        return {now.apply(then.undo(spot.ankle)), spot.heading + now.heading - then.heading};
    }

    void pin(std::size_t foot, const Run& stance) {
        const int taken = stance.last() >= survey_.size() && !pace_ ? survey_.size() : stance.first;
        const Spot spot = pace_ ? posed_spot(foot, taken) : spot_at(foot, survey_.wrap(taken));
        const bool has_foot = program_.legs[foot].end != kNoBone;
        for (int i = stance.first; i <= stance.last(); ++i) {
            const Spot here = moved(spot, taken, i);
            const Quat flat = turn_about(CharacterSpace::up(), has_foot ? here.heading : 0);
            pinnings_[foot].holds[survey_.wrap(i)] = {1,
                                                      horizontal(here.ankle - sample(foot, i).ankle),
                                                      flat * sample(foot, i).turn.conjugate(),
                                                      {{{survey_.wrap(i), 1}}}};
        }
    }

    /// Lets the correction at each end of a stance die away, so that a foot neither leaves nor lands with a
    /// pop.
    void ease(Pinning& pinning) const {
        const std::vector<Run>& stances = pinning.stances;
        for (std::size_t k = 0; k < stances.size(); ++k) {
            const bool is_first = k == 0;
            const bool is_last = k + 1 == stances.size();
            const int open_end = survey_.cyclic ? survey_.size() : 0;
            const int previous = is_first ? stances.back().last() - open_end : stances[k - 1].last();
            const int next = is_last ? stances.front().first + open_end : stances[k + 1].first;
            fade(pinning.holds, stances[k].first, -1,
                 is_first && !survey_.cyclic ? std::nullopt : std::optional(previous));
            fade(pinning.holds, stances[k].last(), 1,
                 is_last && !survey_.cyclic ? std::nullopt : std::optional(next));
        }
    }

    /// From the planted moment `edge`, one `way` or the other, and ending by the planted moment `limit`.
    void fade(std::vector<Hold>& holds, int edge, int way, std::optional<int> limit) const {
        const Hold full = holds[survey_.wrap(edge)];
        const auto frames_from_edge = [&](int i) {
            return static_cast<double>(std::abs(survey_.frame_at(i) - survey_.frame_at(edge)));
        };
        double frames = survey_.fps * std::max(kShortestFadeSeconds,
                                               full.shift.norm() / (kFastestFade * program_.body_scale()));
        if (limit) frames = std::min(frames, frames_from_edge(*limit));
        const int stop = limit.value_or(way < 0 ? -1 : survey_.size());
        for (int i = edge + way; i != stop && frames_from_edge(i) < frames; i += way) {
            const double share = 1 - smoothstep(frames_from_edge(i) / frames);
            Hold& hold = holds[survey_.wrap(i)];
            hold.weight += share;
            hold.shift += share * full.shift;
            hold.turn = slerp(Quat::Identity(), full.turn, share) * hold.turn;
            hold.anchors[way < 0 ? 0 : 1] = {survey_.wrap(edge), share};
        }
    }

    const Program& program_;
    const Survey& survey_;
    bool inferred_;
    std::vector<Pinning> pinnings_;
    Vec3 crouch_;  ///< What the first pose moves every planted foot by. It lowers the body, and is no stance.
    std::optional<Vec3> pace_;
};

}  // namespace

std::vector<Pinning> pin_feet(const Program& program, const Survey& survey) {
    return Pinner(program, survey).finish();
}

}  // namespace animspec
