#include "motion/gait/footwork.hpp"

#include <algorithm>
#include <cmath>

#include "motion/gait/strides.hpp"
#include "solve/series.hpp"

namespace animspec {

Footwork::Footwork(const FootstepPlan& plan, std::size_t leg)
    : plan_(plan),
      body_(plan.body()),
      index_(leg),
      leg_(body_.legs[leg]),
      stances_(plan.stances[leg]),
      pivots_(pivots_of(body_, leg_.sole, leg_.ankle, leg_.toe)),
      pitch_axis_(pitch_axis_of(pivots_, body_.space)),
      tilt_(plan.request.ground.tilt()),
      roll_scale_(leg_.end == kNoBone
                      ? 0
                      : std::min(0.22 * plan.walker.leg / (horizontal(pivots_.ball).norm() + 1e-9), 1.0)) {}

Vec3 Footwork::step_from(std::size_t stance) const {
    if (stance + 1 >= stances_.size()) return Vec3::Zero();
    const Place& from = stances_[stance].spot;
    const Vec3 step = stances_[stance + 1].spot.apply(leg_.ankle) - from.apply(leg_.ankle);
    return body_.space.to_character(from.turn().conjugate() * step) / plan_.walker.leg;
}

double Footwork::usual_stance_samples(double sample) const {
    const Beat& beat = plan_.beat_near(sample);
    return beat.stance / beat.cadence * plan_.request.fps;
}

double Footwork::share_of_stance(std::size_t stance, double sample) const {
    const Stance& own = stances_[stance];
    const auto length = [&](double end) {
        return std::min(own.lifts - own.lands, 1.5 * usual_stance_samples(end));
    };
    return std::min((sample - own.lands) / length(own.lands), 0.3) +
           std::max(0.7 - (own.lifts - sample) / length(own.lifts), 0.0);
}

double Footwork::share_of_swing(std::size_t stance, double sample) const {
    return (sample - stances_[stance].lifts) / (stances_[stance + 1].lands - stances_[stance].lifts);
}

double Footwork::roll_at(std::size_t stance, double sample) const {
    const double share = share_of_stance(stance, sample);
    const double running = running_share(plan_.beat_near(stances_[stance].passed).mix);
    const double on_stairs = plan_.request.ground.stair_rise != 0 ? 1 : 0;
    const Place& spot = stances_[stance].spot;
    const double behind = (spot.turn() * body_.space.forward)
                              .dot(plan_.carrying(sample).apply(leg_.ankle) - spot.apply(leg_.ankle));
    double roll =
        std::max(heel_rise(running, step_from(stance), share), heel_rise_behind(behind / plan_.walker.leg));
    // A foot with no toes to bend stays flat for longer, and then tips over its edge.
    if (!plan_.walker.is_upright && leg_.toe == kNoBone) roll *= smoothstep((share - 0.62) / 0.38);
    if (stance > 0 && plan_.walker.is_upright)
        roll += (1 - on_stairs) * landing_roll(running, step_from(stance - 1), share);
    const int before = static_cast<int>(std::floor(sample));
    return roll_scale_ * roll *
           std::lerp(plan_.beat_near(before).activity, plan_.beat_near(before + 1).activity, sample - before);
}

Footfall Footwork::standing(std::size_t stance, double sample) const {
    const double roll = roll_at(stance, sample);
    const RolledFoot rolled = roll_foot(pivots_, body_.space, roll, 0);
    const Place& spot = stances_[stance].spot;
    return {spot.apply(leg_.ankle + rolled.ankle_shift), spot.heading, roll,
            twist_angle(rolled.toe_turn, pitch_axis_) - roll};
}

Place Footwork::place_in_swing(std::size_t stance, double share) const {
    const Stance& from = stances_[stance];
    const Stance& to = stances_[stance + 1];
    // A runner's foot is slow to follow, and one on stairs first gets clear of the edge.
    const double lag = plan_.request.ground.stair_rise > 0
                           ? 0.1
                           : 0.01 + 0.05 * running_share(plan_.beat_near((from.lifts + to.lands) / 2).mix);
    const double way = smoothstep(share - lag * std::sin(kPi * share));
    // It goes round with the body, and not straight through the other leg.
    const double passing = place_of_value(
        plan_.progress,
        std::lerp(value_between(plan_.progress, from.passed), value_between(plan_.progress, to.passed), way));
    const auto beside_course = [this](const Stance& own) {
        const Place offset = plan_.carrying(own.passed).inverse() * own.spot;
        return Place{offset.apply(leg_.ankle) - leg_.ankle, offset.heading};
    };
    return plan_.carrying(passing) *
           about(horizontal(leg_.ankle), blend(beside_course(from), beside_course(to), way));
}

Place Footwork::place_at(double sample) const {
    const std::size_t stance = plan_.stance_at(index_, sample);
    return sample <= stances_[stance].lifts ? stances_[stance].spot
                                            : place_in_swing(stance, share_of_swing(stance, sample));
}

double Footwork::stair_under(std::size_t stance) const {
    Ground stairs = plan_.request.ground;
    stairs.gradient.setZero();
    const Place& spot = stances_[stance].spot;
    return std::max(stairs.height_at(spot.apply(leg_.sole.heel)),
                    stairs.height_at(spot.apply(leg_.sole.toe_tip))) -
           stairs.level;
}

Foot Footwork::on_ground(const Footfall& footfall, const Place& place, double stair) const {
    const Ground& ground = plan_.request.ground;
    Vec3 under = place.apply(leg_.ankle);
    under.y() = body_.ground;
    const Vec3 rise =
        (ground.level - body_.ground + ground.gradient.dot(horizontal(under)) + stair) * CharacterSpace::up();
    const Quat turn = tilt_ * turn_about(CharacterSpace::up(), footfall.heading) *
                      turn_about(body_.space.forward, footfall.bank) *
                      turn_about(pitch_axis_, footfall.pitch);
    return {under + rise + tilt_ * (footfall.ankle - under), turn,
            turn_about(pitch_axis_, footfall.toe_bend)};
}

}  // namespace animspec
