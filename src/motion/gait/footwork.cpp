#include "motion/gait/footwork.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "motion/gait/strides.hpp"
#include "solve/series.hpp"

namespace animspec {
namespace {

/// Goes from `from` to `to` as `share` goes from 0 to 1. It leaves and arrives at the rates that are given,
/// which soon give way.
template <class Value>
Value joined(const Value& from, const Value& leaving, const Value& to, const Value& arriving, double share) {
    const double rest = 1 - share;
    return from + smoothstep(share) * (to - from) + share * std::pow(rest, 4) * leaving -
           rest * std::pow(share, 4) * arriving;
}

/// 1 at `peak`, and 0 at both ends of a swing.
double hump(double share, double peak) {
    return share < peak ? smoothstep(share / peak) : smoothstep((1 - share) / (1 - peak));
}

}  // namespace

/// One foot's way through the air.
class Footwork::Swing {
public:
    Swing(const Footwork& work, std::size_t stance, const SwingStyle& style, const std::vector<Vec3>& hips)
        : work_(work),
          plan_(work.plan_),
          stance_(stance),
          hips_(hips),
          lifts_(work.stances_[stance].lifts),
          lands_(work.stances_[stance + 1].lands),
          beat_(plan_.beat_near((lifts_ + lands_) / 2)),
          leaving_(end_of(stance, lifts_)),
          arriving_(end_of(stance + 1, lands_)),
          step_(work.step_from(stance)),
          vigour_(style.vigour),
          height_(style.height.value_or(style.vigour * plan_.walker.step_height(beat_.mix))) {
        if (!hips.empty() && work.leg_.lower != kNoBone)
            bones_ = work.leg_.in_world({work.body_.skeleton(), work.body_.rest.pose});
        if (!style.height) by_knee_ = smoothstep((step_.y() - 0.7 * std::abs(step_.x()) - 0.3) / 0.7);
        for (int i = 1; i < kProbes; ++i) {
            const double share = static_cast<double>(i) / kProbes;
            shortfalls_[i] = shortfall(unraised(share), share);
        }
    }

    Foot at(double sample) const {
        const double share = work_.share_of_swing(stance_, sample);
        Foot foot = unraised(share);
        double raise = 0;
        for (int i = 1; i < kProbes; ++i)
            raise = std::max(raise, shortfalls_[i] * hump(share, static_cast<double>(i) / kProbes));
        foot.ankle.y() += std::max(raise, shortfall(foot, share));
        foot.lifted = smoothstep(share / 0.25) * smoothstep((1 - share) / 0.3);
        return foot;
    }

private:
    static constexpr int kProbes = 24;

    /// The foot as it lifts or lands: where it is beside its spot, and what it would do in a whole swing.
    struct End {
        Footfall foot;
        Footfall rate;
    };

    End end_of(std::size_t stance, double sample) const {
        constexpr double kInstant = 1e-3;
        const double inward = (stance == stance_ ? -kInstant : kInstant) * (lands_ - lifts_);
        Footfall foot = work_.standing(stance, sample);
        const Footfall near = work_.standing(stance, sample + inward);
        const double scale = (lands_ - lifts_) / inward;
        const Footfall rate{(near.ankle - foot.ankle) * scale, 0, (near.pitch - foot.pitch) * scale};
        foot.ankle -= work_.stances_[stance].spot.apply(work_.leg_.ankle);
        return {foot, rate};
    }

    /// A stair's edge may lie between two of the sole's points, or be passed between two probes.
    double clearance(const Foot& foot) const {
        const Ground& ground = plan_.request.ground;
        const SolePoints sole = sole_of(work_.body_, work_.leg_, foot);
        if (ground.stair_rise == 0) return ground.clearance(sole);
        const Vec3 uphill =
            std::copysign(0.02 * plan_.walker.leg, ground.stair_rise) * ground.stairs_direction;
        const SolePoints between{{(2 * sole.points[0] + sole.points[1]) / 3,
                                  (sole.points[0] + 2 * sole.points[1]) / 3, sole.points[2] + uphill}};
        return std::min(ground.clearance(sole), ground.clearance(between));
    }

    /// It gets clear at once, or it would scuff the ground as it leaves.
    double shortfall(const Foot& foot, double share) const {
        constexpr double kLeastClearance = 0.02;
        return kLeastClearance * plan_.walker.leg * std::pow(std::max(std::sin(kPi * share), 0.0), 0.6) -
               clearance(foot);
    }

    Vec3 hip_at(double share) const {
        const int last = plan_.course.last_frame();
        const double frame = std::lerp(lifts_, lands_, share) - plan_.course.margin;
        const double shown = plan_.course.cyclic ? frame - last * std::floor(frame / last)
                                                 : std::clamp<double>(frame, 0, last);
        return (plan_.carrying(frame + plan_.course.margin) *
                plan_.carrying(shown + plan_.course.margin).inverse())
            .apply(value_between(hips_, shown));
    }

    /// The knee's curve sets how high the ankle is, and the ankle's own how the foot hangs from the shin.
    void follow_leg(double share, Footfall& foot) const {
        const double free = smoothstep(share / 0.22) * smoothstep((1 - share) / 0.2);
        const double running = running_share(beat_.mix);
        const Vec3 hip = hip_at(share);
        // Legs that are short for their feet are thick too, and have less room to fold.
        const double knee = swinging_knee(running, beat_.velocity.norm() / plan_.walker.unit_speed(), share) *
                            std::lerp(1, vigour_, 0.4) * std::lerp(0.7, 1, work_.roll_scale_);
        foot.ankle.y() += free * by_knee_ * drop_for_span(hip, foot.ankle, bones_->span_at(knee));

        const Vec3 line = work_.body_.space.to_character(turn_about(CharacterSpace::up(), -foot.heading) *
                                                         (foot.ankle - hip));
        const double thigh = (bones_->joint - bones_->root).norm();
        const double bent = bones_->flexion_for(line.norm());
        const double shin =
            std::atan2(line.y(), -line.z()) -
            std::atan2(thigh * std::sin(bent), (bones_->tip - bones_->joint).norm() + thigh * std::cos(bent));
        const double hangs = free * std::max(by_knee_, 0.6 * smoothstep(step_.norm()));
        foot.pitch =
            std::lerp(foot.pitch, -work_.roll_scale_ * (shin + swinging_ankle(running, share)), hangs);
        // The sole leans with the shin, so a leg that swings out to the side does not bend its ankle.
        foot.bank = smoothstep(share / 0.08) * smoothstep((1 - share) / 0.2) * line.x() * line.z() /
                    line.squaredNorm();
    }

    /// A hoof or paw folds back as it lifts, a fore one further, and opens as it reaches.
    void curl(double share, Footfall& foot) const {
        const bool is_fore = work_.leg_.name.starts_with("front");
        const double most =
            radians(std::lerp(is_fore ? 62 : 42, is_fore ? 105 : 70, running_share(beat_.mix)));
        const double curled = hump(share, 0.36) * smoothstep(step_.y() / 0.8) * std::min(vigour_, 1.2);
        if (!work_.leg_.sprawls) foot.pitch = std::lerp(foot.pitch, work_.roll_scale_ * most, curled);
    }

    Foot unraised(double share) const {
        const Place place = work_.place_in_swing(stance_, share);
        Footfall foot{
            place.apply(work_.leg_.ankle) + joined(leaving_.foot.ankle, leaving_.rate.ankle,
                                                   arriving_.foot.ankle, arriving_.rate.ankle, share),
            place.heading,
            joined(leaving_.foot.pitch, leaving_.rate.pitch, arriving_.foot.pitch, arriving_.rate.pitch,
                   share),
            leaving_.foot.toe_bend * (1 - smoothstep(share / 0.35)) +
                arriving_.foot.toe_bend * smoothstep((share - 0.65) / 0.35)};
        const double rise = std::sin(kPi * share * (1.35 - 0.35 * share));
        foot.ankle.y() += height_ * rise * (0.5 + 0.5 * rise);
        if (bones_) follow_leg(share, foot);
        if (!plan_.walker.is_upright) curl(share, foot);
        const double from = work_.stair_under(stance_);
        const double to = work_.stair_under(stance_ + 1);
        return work_.on_ground(
            foot, place, std::lerp(from, to, smoothstep(to > from ? share / 0.8 : (share - 0.2) / 0.8)));
    }

    const Footwork& work_;
    const FootstepPlan& plan_;
    std::size_t stance_;
    const std::vector<Vec3>& hips_;
    double lifts_;
    double lands_;
    const Beat& beat_;
    End leaving_;
    End arriving_;
    Vec3 step_;
    double vigour_;
    double height_;
    std::optional<TwoBones> bones_;  ///< Of a person's leg, at rest.
    double by_knee_ = 0;
    std::array<double, kProbes> shortfalls_{};  ///< How far it must be raised to clear the ground.
};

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

std::vector<Foot> Footwork::track(const SwingStyle& style, const std::vector<Vec3>& hips) const {
    std::vector<Foot> feet;
    std::optional<Swing> swing;
    std::size_t swing_stance = 0;
    for (int frame = 0; frame <= plan_.course.last_frame(); ++frame) {
        const double sample = frame + plan_.course.margin;
        const std::size_t stance = plan_.stance_at(index_, sample);
        if (sample <= stances_[stance].lifts) {
            feet.push_back(on_ground(standing(stance, sample), stances_[stance].spot, stair_under(stance)));
            continue;
        }
        if (!swing || swing_stance != stance) swing.emplace(*this, stance, style, hips);
        swing_stance = stance;
        feet.push_back(swing->at(sample));
    }
    return feet;
}

}  // namespace animspec
