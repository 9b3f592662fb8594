#include <algorithm>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// A foot that comes down under a body that is nearer than this to its place finds its first spot again.
constexpr double kFurthestReturn = 0.25;

class Pinner {
public:
    Pinner(const Neutral& neutral, bool were_stated, Footing& footing)
        : neutral_(neutral),
          body_(footing.body),
          survey_(footing.survey),
          footing_(footing),
          inferred_(!were_stated) {
        std::vector<Vec3> first_offsets;
        for (std::size_t leg = 0; leg < body_.legs.size(); ++leg) {
            if (footing.planted[leg][0]) first_offsets.push_back(sample(leg, 0).own_offset);
        }
        crouch_ = shared_part(first_offsets);
        if (!inferred_ && survey_.cyclic && !footing.trajectory.travels()) pace_ = pace_of_walk_in_place();
    }

    void pin(std::size_t leg) {
        const std::vector<Run> stances = survey_.runs(footing_.planted[leg]);
        if (stances.empty()) return;
        std::vector<OffsetRule> shifts(survey_.size());
        std::vector<OffsetRule> turns(survey_.size());
        std::vector<OffsetRule> weights(survey_.size());
        for (const Run& stance : stances) {
            const int taken = stance.last() >= survey_.size() && !pace_ ? survey_.size() : stance.first;
            const Place spot = pace_ ? posed_spot(leg, taken) : spot_at(leg, survey_.wrap(taken));
            for (int i = stance.first; i <= stance.last(); ++i) {
                const Place here = moved(spot, taken, i);
                const Quat flat = body_.legs[leg].end != kNoBone ? here.turn() : Quat::Identity();
                shifts[survey_.wrap(i)].value = horizontal(here.shift - sample(leg, i).ankle);
                turns[survey_.wrap(i)].value = rotation_vector(flat * sample(leg, i).turn.conjugate());
                weights[survey_.wrap(i)].value = Vec3::UnitX();
            }
        }
        correct(leg, footing_.offsets(std::move(shifts)), footing_.offsets(std::move(turns)),
                footing_.offsets(std::move(weights)));
    }

private:
    const FootSample& sample(std::size_t leg, int i) const { return survey_.feet[leg][survey_.wrap(i)]; }

    /// A spot is where the ankle is, and where the foot heads.
    Place posed_spot(std::size_t leg, int i) const {
        return {sample(leg, i).ankle, heading_of(sample(leg, i).turn)};
    }

    /// The ground's move in a frame, when every contact of a loop carries its foot the same way.
    std::optional<Vec3> pace_of_walk_in_place() const {
        std::vector<Stride> strides;
        for (std::size_t leg = 0; leg < body_.legs.size(); ++leg) {
            for (const Run& stance : survey_.runs(footing_.planted[leg]))
                strides.push_back(
                    {horizontal(sample(leg, stance.last()).ankle - sample(leg, stance.first).ankle),
                     survey_.seconds(stance) * survey_.fps});
        }
        const Vec3 pace = common_pace(strides, kShortestStep * body_.scale());
        return pace.isZero() ? std::nullopt : std::optional(pace);
    }

    /// Whether the pelvis at `i` is within `distance` of standing over its root.
    bool stands_near_root(int i, double distance) const {
        const PelvisSample& pelvis = survey_.pelvis[i];
        const Vec3& neutral = neutral_.world[body_.pelvis].position;
        return horizontal(pelvis.root.inverse().apply(neutral + pelvis.offset) - neutral).norm() <=
                   distance * body_.scale() &&
               std::abs(wrap_angle(pelvis.heading - pelvis.root.heading)) <= kFurthestTwist;
    }

    /// Where the leg's own first pose puts the foot, whatever the hips do; else where the poses put it down.
    Place spot_at(std::size_t leg, int i) const {
        Place home{body_.legs[leg].ankle};
        if (footing_.planted[leg][0])
            home = {home.shift + horizontal(sample(leg, 0).own_offset) - crouch_,
                    heading_of(sample(leg, 0).own_turn)};
        home = survey_.pelvis[i].root * home;
        if (i == 0) return stands_near_root(i, kFurthestLean) ? home : posed_spot(leg, i);
        const bool comes_back =
            stands_near_root(i, kFurthestReturn) &&
            horizontal(sample(leg, i).ankle - home.shift).norm() < kShortestStep * body_.scale();
        return comes_back && inferred_ ? home : posed_spot(leg, i);
    }

    /// The spot at sample `i` of a stance, which took `spot` at the sample `taken`.
    Place moved(const Place& spot, int taken, int i) const {
        if (pace_) return Place{*pace_ * (survey_.frame_at(i) - survey_.frame_at(taken))} * spot;
        // A spot that is taken at the seam is a lap further on for the samples that lead up to it.
        const Place lap = taken == survey_.size() && i < taken ? footing_.lap() : Place{};
        if (!inferred_) return lap * spot;
        return survey_.pelvis[survey_.wrap(i)].root *
               (footing_.trajectory.carrier == body_.pelvis ? lap : Place{}) *
               survey_.pelvis[survey_.wrap(taken)].root.inverse() * spot;
    }

    void correct(std::size_t leg, const std::vector<Vec3>& shifts, const std::vector<Vec3>& turns,
                 const std::vector<Vec3>& weights) {
        for (int i = 0; i < survey_.size(); ++i) {
            Foot& foot = footing_.feet[leg][i];
            footing_.held[leg][i] = smoothstep(weights[i].x());
            foot = {foot.ankle + shifts[i], from_rotation_vector(turns[i]) * foot.turn,
                    slerp(foot.bend, Quat::Identity(), footing_.held[leg][i])};
        }
    }

    const Neutral& neutral_;
    const Body& body_;
    const Survey& survey_;
    Footing& footing_;
    bool inferred_;
    Vec3 crouch_;  ///< What the first pose moves every planted foot by. It lowers the body, and is no stance.
    std::optional<Vec3> pace_;
};

}  // namespace

void pin_feet(const Neutral& neutral, bool were_stated, Footing& footing) {
    Pinner pinner(neutral, were_stated, footing);
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) pinner.pin(leg);
}

}  // namespace animspec
