// How a foot goes from one spot to the next.
#include <algorithm>
#include <array>
#include <cmath>

#include "motion/gait/footwork.hpp"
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
          height_(style.height.value_or(usual_height())) {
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

    double standing_span() const {
        return (work_.leg_.ankle - work_.body_.skeleton().rest_position(work_.leg_.upper)).norm();
    }

    /// An animal's legs may differ in length, and a short one has less room to fold.
    double usual_height() const {
        const double height = vigour_ * plan_.walker.step_height(beat_.mix);
        return plan_.walker.is_upright ? height : std::min(height, 0.3 * standing_span());
    }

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
        const double arch = std::max(std::sin(kPi * share), 0.0);
        // An animal's toes hang down, and it is they that it lifts.
        const double for_toes = plan_.walker.is_upright ? 0 : 0.65 * height_ * arch;
        return std::max(kLeastClearance * plan_.walker.leg * std::pow(arch, 0.6), for_toes) - clearance(foot);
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
        // Long toes that hung straight down would leave the leg no room.
        const double hanging = 0.27 * standing_span() / (horizontal(work_.pivots_.toe_tip).norm() + 1e-9);
        if (!work_.leg_.sprawls)
            foot.pitch =
                std::lerp(foot.pitch, hanging < 1 ? std::min(most, std::asin(hanging)) : most, curled);
    }

    /// At speed, a hind leg flies out behind after it has pushed, and a foreleg reaches before it lands.
    void follow_through(double share, Footfall& foot) const {
        const bool is_fore = work_.leg_.name.starts_with("front");
        const double size = galloping_share(beat_.mix) * smoothstep(step_.y() / 2.5) * standing_span() *
                            std::pow(hump(share, is_fore ? 0.7 : 0.27), 2);
        if (work_.body_.legs.size() == 4)
            foot.ankle +=
                turn_about(CharacterSpace::up(), foot.heading) *
                work_.body_.space.to_world(size * (is_fore ? Vec3(0, 0.1, 0.08) : Vec3(0, -0.14, 0.17)));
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
        if (!plan_.walker.is_upright) follow_through(share, foot);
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
