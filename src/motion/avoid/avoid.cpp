// Takes limbs round the body: which limbs may move, where they collide, and what holds their ends.
#include <algorithm>

#include "motion/avoid/detour.hpp"
#include "motion/contacts/samples.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

struct FreeLimb {
    bool is_leg = false;
    int index = 0;
    bool keeps_end = false;  ///< A pose states the angles of its hand or foot.
};

/// The driver whose target places a limb.
std::optional<std::size_t> driver_of(const Program& program, const Limb& limb) {
    for (std::size_t i = 0; i < program.rigging.drivers.size(); ++i) {
        const auto* chain = std::get_if<Chain>(&program.rigging.drivers[i]);
        if (chain != nullptr && chain->follows_target() &&
            program.skeleton().carries(limb.upper, chain->limb.tip_bone))
            return i;
    }
    return std::nullopt;
}

const Target* target_of(const Program& program, const Limb& limb) {
    const std::optional<std::size_t> driver = driver_of(program, limb);
    return driver ? &*std::get<Chain>(program.rigging.drivers[*driver]).target : nullptr;
}

bool rides_on(const Program& program, const Target& target, const Limb& limb) {
    return std::ranges::any_of(target.paths, [&](const Target::Path& path) {
        return program.skeleton().carries(limb.upper, path.anchor);
    });
}

/// How firmly a hand must stay where it is: on what it touches, or with the other hand.
double hold_of_hand(const Program& program, const Limb& arm, Moment moment, bool may_part) {
    double hold = 0;
    for (const Limb& other : program.body->arms) {
        const Target* target = target_of(program, other);
        if (target == nullptr) continue;
        const auto controls = target->controls.at(moment);
        const bool joins_hands = std::ranges::any_of(
            program.body->arms, [&](const Limb& any) { return rides_on(program, *target, any); });
        const double firmness = joins_hands && !may_part ? 1
                                : &other == &arm         ? controls[Target::kContact]
                                                         : 0;
        hold = std::max(hold, std::clamp(firmness * controls[Target::kWeight], 0.0, 1.0));
    }
    // The last stretch of the way there is still free enough to bend round the body.
    return std::pow(hold, 12);
}

double hold_of_foot(const Program& program, const Leg& leg, const PoseView& pose) {
    const double height =
        program.ground.clearance(sole_points(*program.body, leg, pose)) / program.body->scale();
    return std::pow(1 - smoothstep((height - 0.015) / 0.03), 4);
}

struct Collisions {
    std::vector<bool> near;  ///< For each sample: whether the limb collides then, or soon before or after.
    bool buries_the_end = false;  ///< The hand or foot itself goes well into the trunk or head.
    std::vector<bool> deep;       ///< So far in that the nearest way out may be the wrong one.
};

Collisions collisions_of(const Avoider& avoider, const Clip& clip, const Samples& samples) {
    constexpr double kLeadSeconds = 0.5;
    const auto obstacle_of = [&avoider](const PartPair& pair) {
        return std::ranges::find(avoider.obstacles, &pair, &Avoider::Obstacle::pair);
    };
    const auto is_own = [&](const PartPair& pair) { return obstacle_of(pair) != avoider.obstacles.end(); };
    Collisions found{.near = std::vector<bool>(samples.size()), .deep = std::vector<bool>(samples.size())};
    std::vector<bool> inside(samples.size());
    for (const Overlap& overlap :
         find_overlaps(avoider.body, avoider.volumes, clip, samples.moments, is_own)) {
        const double allowed = std::max(obstacle_of(*overlap.pair)->allowed - overlap.pair->rest_depth, 0.0);
        found.buries_the_end |=
            obstacle_of(*overlap.pair)->joints == 3 && avoider.volumes.parts[overlap.pair->solid].limb < 0 &&
            std::ranges::max(overlap.depths) > visible_depth(avoider.body, avoider.volumes, *overlap.pair);
        const double deep = 0.6 * avoider.volumes.parts[overlap.pair->solid].hull.half_size()[2];
        for (int i = 0; i < samples.size(); ++i) {
            if (overlap.depths[i] > allowed) inside[i] = true;
            if (overlap.depths[i] > allowed + std::min(deep, 0.25 * avoider.length)) found.deep[i] = true;
        }
    }
    const int lead = std::min(static_cast<int>(std::ceil(kLeadSeconds * samples.fps)), samples.size());
    for (const Run& run : samples.runs(inside)) {
        for (int i = run.first - lead; i <= run.last() + lead; ++i) {
            if (samples.exists(i)) found.near[samples.wrap(i)] = true;
        }
    }
    return found;
}

class LimbClearer {
public:
    LimbClearer(const Program& program, FreeLimb limb, Baked& baked)
        : program_(program),
          limb_(limb),
          baked_(baked),
          avoider_(*program.body, program.volumes(), limb.is_leg, limb.index),
          samples_(baked.clip, baked.clip.loop),
          pose_(program.skeleton(), baked.clip) {
        // A snap that leaves this limb much where it is must not break its path.
        std::erase_if(samples_.moments,
                      [this](Moment moment) { return moment.before_snap && !jumps_at(moment.frame); });
        if (limb.keeps_end) avoider_.reluctance.tail<3>().setConstant(1e9);
    }

    void clear() {
        const Collisions collisions = collisions_of(avoider_, baked_.clip, samples_);
        hands_may_part_ = collisions.buries_the_end;
        for (const Run& run : samples_.runs(collisions.near)) {
            Stretch stretch{.is_a_ring = samples_.cyclic && run.count == samples_.size(),
                            .fps = samples_.fps};
            bool is_deep = false;
            for (int i = run.first; i <= run.last(); ++i) {
                stretch.postures.push_back(posture_at(samples_.moments[samples_.wrap(i)]));
                stretch.follows_on.push_back(samples_.flows_to(i));
                is_deep = is_deep || collisions.deep[samples_.wrap(i)];
            }
            stretch.follows_on.push_back(samples_.flows_to(run.last() + 1));
            const std::vector<Change> changes =
                refine_detour(stretch, is_deep ? choose_way_round(stretch)
                                               : std::vector<Change>(run.count, Change::Zero()));
            for (int i = 0; i < run.count; ++i) {
                const int sample = samples_.wrap(run.first + i);
                const Moment moment = samples_.moments[sample];
                if (baked_.clip.snaps_at(moment.frame) && !moment.before_snap && samples_.flows_to(sample))
                    apply(posture_at({moment.frame, true}), changes[i], {moment.frame, true});
                apply(stretch.postures[i], changes[i], moment);
                if (samples_.cyclic && sample == 0)
                    apply(posture_at({samples_.last_frame}), changes[i], {samples_.last_frame});
            }
        }
    }

private:
    bool jumps_at(int frame) const {
        const PoseView before(program_.skeleton(), baked_.clip, {frame, true});
        const PoseView after(program_.skeleton(), baked_.clip, {frame});
        return (avoider_.limb.tip(before) - avoider_.limb.tip(after)).norm() > 0.02 * avoider_.length;
    }

    PosedLimb posture_at(Moment moment) {
        pose_.go_to(moment);
        return {avoider_, pose_,
                limb_.is_leg ? hold_of_foot(program_, program_.body->legs[limb_.index], pose_)
                             : hold_of_hand(program_, avoider_.limb, moment, hands_may_part_)};
    }

    void apply(const PosedLimb& posture, const Change& change, Moment moment) {
        pose_.go_to(moment);
        const Vec3 before = avoider_.limb.tip(pose_);
        posture.apply(change, pose_);
        // A hand that steps aside has not failed to reach its target.
        for (ChainRecord& record : baked_.chains) {
            if (record.driver == driver_of(program_, avoider_.limb) && !moment.before_snap)
                record.frames[moment.frame].target += avoider_.limb.tip(pose_) - before;
        }
    }

    const Program& program_;
    FreeLimb limb_;
    Baked& baked_;
    Avoider avoider_;
    Samples samples_;
    PoseEditor pose_;
    bool hands_may_part_ = false;
};

bool is_posed(const Program& program, const Limb& limb) {
    return std::ranges::any_of(program.curves, [&](const BoneCurve& curve) {
        return curve.bone == limb.upper || curve.bone == limb.lower;
    });
}

/// Whether animspec placed a limb, and no author did.
bool was_chosen(const Binder& binder, const Limb& limb, bool is_leg) {
    const Program& program = binder.program;
    if (program.additive) return false;
    if (const Target* target = target_of(program, limb)) {
        if (!is_leg && binder.spec.ik_hints.reaches_with_body.value_or(false)) return true;
        return std::ranges::any_of(target->controls.keys(),
                                   [](const auto& key) { return key.value[Target::kContact] > 0; });
    }
    const auto moves_it = [&](const Overlay& overlay) {
        return std::ranges::count(overlay.bones, limb.upper) > 0;
    };
    if (is_posed(program, limb)) return false;
    if (binder.source || std::ranges::any_of(binder.overlays, moves_it)) return binder.retargets;
    return binder.gait || !is_leg;
}

}  // namespace

Pass avoid_pass(Binder& binder) {
    const Body& body = binder.body;
    const std::optional<bool>& stated = binder.spec.ik_hints.avoids_body;
    std::vector<FreeLimb> limbs;
    for (const bool is_leg : {true, false}) {
        for (int i = 0; i < (is_leg ? std::ssize(body.legs) : std::ssize(body.arms)); ++i) {
            const Limb& limb = is_leg ? body.legs[i] : body.arms[i];
            const bool end_is_posed =
                std::ranges::count(binder.program.curves, limb.end, &BoneCurve::bone) > 0;
            if (stated ? *stated : was_chosen(binder, limb, is_leg))
                limbs.push_back(
                    {is_leg, i, !stated && end_is_posed && target_of(binder.program, limb) == nullptr});
        }
    }
    if (limbs.empty()) return {};
    return [limbs](const Program& program, Baked& baked) {
        for (const FreeLimb& limb : limbs) LimbClearer(program, limb, baked).clear();
    };
}

}  // namespace animspec
