// Takes limbs round the body: which limbs may move, where they collide, and what holds their ends.
#include <algorithm>

#include "body/sinking.hpp"
#include "motion/avoid/detour.hpp"
#include "motion/avoid/holds.hpp"
#include "motion/contacts/samples.hpp"
#include "motion/passes.hpp"
#include "motion/travel/loop.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

struct FreeLimb {
    bool is_leg = false;
    int index = 0;
    bool keeps_end = false;  ///< A pose states the angles of its hand or foot.
};

struct Collisions {
    std::vector<bool> near;  ///< For each sample: whether the limb collides then, or soon before or after.
    bool buries_the_end = false;  ///< The hand or foot itself goes well into the trunk or head.
    std::vector<bool> deep;       ///< So far in that the nearest way out may be the wrong one.
};

void mark_sinking(const Avoider& avoider, const Clip& clip, const Samples& samples,
                  std::vector<bool>& inside) {
    PoseView pose(avoider.body.skeleton(), clip);
    for (int i = 0; i < samples.size() && !avoider.sinkers.empty(); ++i) {
        pose.go_to(samples.moments[i]);
        const Vec3& root = pose.position(avoider.limb.upper);
        for (const Avoider::Sinker& sinker : avoider.sinkers) {
            const Volume& part = avoider.volumes.parts[sinker.part];
            if (root.y() - avoider.ground.height_at(root) > 1.2 * (avoider.length + 2 * part.reach)) continue;
            if (underside_of(part, placement_of(pose, part.bone), avoider.ground).depth > sinker.allowed &&
                !is_hidden(part, pose))
                inside[i] = true;
        }
    }
}

Collisions collisions_of(const Avoider& avoider, const Clip& clip, const Samples& samples,
                         bool only_visible) {
    constexpr double kLeadSeconds = 0.5;
    const auto obstacle_of = [&avoider](const PartPair& pair) {
        return std::ranges::find(avoider.obstacles, &pair, &Avoider::Obstacle::pair);
    };
    const auto is_own = [&](const PartPair& pair) { return obstacle_of(pair) != avoider.obstacles.end(); };
    Collisions found{.near = std::vector<bool>(samples.size()), .deep = std::vector<bool>(samples.size())};
    std::vector<bool> inside(samples.size());
    for (const Overlap& overlap :
         find_overlaps(avoider.body, avoider.volumes, clip, samples.moments, is_own)) {
        const double visible = visible_depth(avoider.body, avoider.volumes, *overlap.pair);
        const double allowed =
            only_visible ? visible
                         : std::max(obstacle_of(*overlap.pair)->allowed - overlap.pair->rest_depth, 0.0);
        found.buries_the_end |= obstacle_of(*overlap.pair)->joints == 3 &&
                                avoider.volumes.parts[overlap.pair->solid].limb < 0 &&
                                std::ranges::max(overlap.depths) > visible;
        const double deep = 0.6 * avoider.volumes.parts[overlap.pair->solid].hull.half_size()[2];
        for (int i = 0; i < samples.size(); ++i) {
            if (overlap.depths[i] > allowed) inside[i] = true;
            if (overlap.depths[i] > allowed + std::min(deep, 0.25 * avoider.length)) found.deep[i] = true;
        }
    }
    if (!only_visible) mark_sinking(avoider, clip, samples, inside);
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
    LimbClearer(const Program& program, FreeLimb limb, bool is_cyclic, Baked& baked)
        : program_(program),
          limb_(limb),
          baked_(baked),
          avoider_(*program.body, program.volumes(), limb.is_leg, limb.index),
          samples_(baked.clip, is_cyclic),
          pose_(program.skeleton(), baked.clip) {
        // A snap that leaves this limb much where it is must not break its path.
        std::erase_if(samples_.moments,
                      [this](Moment moment) { return moment.before_snap && !jumps_at(moment.frame); });
        if (limb.keeps_end) avoider_.reluctance.tail<3>().setConstant(1e9);
    }

    void keep_above(const Ground& ground) { avoider_.keep_above(ground); }

    /// Gives whether it changed anything.
    bool clear(bool only_visible) {
        const Collisions collisions = collisions_of(avoider_, baked_.clip, samples_, only_visible);
        hands_may_part_ = collisions.buries_the_end;
        for (const Run& run : samples_.runs(collisions.near)) {
            Stretch stretch{.is_a_ring = samples_.cyclic && run.count == samples_.size(),
                            .fps = samples_.fps};
            bool is_deep = false;
            for (int i = run.first; i <= run.last(); ++i) {
                stretch.limbs.push_back(limb_at(samples_.moments[samples_.wrap(i)]));
                stretch.follows_on.push_back(samples_.flows_to(i));
                is_deep = is_deep || collisions.deep[samples_.wrap(i)];
            }
            stretch.follows_on.push_back(samples_.flows_to(run.last() + 1));
            const std::vector<Change> changes = detour(stretch, is_deep);
            for (int i = 0; i < run.count; ++i) {
                const int sample = samples_.wrap(run.first + i);
                const Moment moment = samples_.moments[sample];
                if (baked_.clip.snaps_at(moment.frame) && !moment.before_snap && samples_.flows_to(sample))
                    apply(limb_at({moment.frame, true}), changes[i], {moment.frame, true});
                apply(stretch.limbs[i], changes[i], moment);
                if (samples_.cyclic && sample == 0)
                    apply(limb_at({samples_.last_frame}), changes[i], {samples_.last_frame});
            }
        }
        return std::ranges::count(collisions.near, true) > 0;
    }

private:
    /// Gear is soft at first, so that the arm settles where it is clear itself. What is still in then
    /// hardens.
    std::vector<Change> detour(const Stretch& stretch, bool is_deep) {
        constexpr int kHardenings = 2;
        std::vector<Change> changes =
            refine_detour(stretch, is_deep ? choose_way_round(stretch)
                                           : std::vector<Change>(stretch.size(), Change::Zero()));
        const auto shows = [&] {
            for (int i = 0; i < stretch.size(); ++i) {
                if (stretch.limbs[i].gear_shows(changes[i])) return true;
            }
            return false;
        };
        for (int round = 0; round < kHardenings && shows(); ++round) {
            avoider_.gear_hardness *= 4;
            changes = refine_detour(stretch, std::move(changes));
        }
        avoider_.gear_hardness = 1;
        return changes;
    }

    bool jumps_at(int frame) const {
        const PoseView before(program_.skeleton(), baked_.clip, {frame, true});
        const PoseView after(program_.skeleton(), baked_.clip, {frame});
        return (avoider_.limb.tip(before) - avoider_.limb.tip(after)).norm() > 0.02 * avoider_.length;
    }

    PosedLimb limb_at(Moment moment) {
        pose_.go_to(moment);
        return {avoider_, pose_,
                limb_.is_leg ? hold_of_foot(program_, program_.body->legs[limb_.index], pose_)
                             : hold_of_hand(program_, avoider_.limb, moment, hands_may_part_)};
    }

    void apply(const PosedLimb& posed, const Change& change, Moment moment) {
        pose_.go_to(moment);
        const Vec3 before = avoider_.limb.tip(pose_);
        posed.apply(change, pose_);
        // A hand that steps aside has not failed to reach its target.
        for (ChainRecord& record : baked_.chains) {
            if (record.driver == program_.rigging.driver_of(program_.skeleton(), avoider_.limb) &&
                !moment.before_snap)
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
        const Clip& clip = baked.clip;
        const bool is_cyclic = clip.loop && meets_itself(*program.body, clip, trace(*program.body, clip));
        const bool minds_the_floor = !program.additive && has_a_floor(*program.body, clip, program.ground);
        const auto clear = [&](const FreeLimb& limb, bool only_visible) {
            LimbClearer clearer(program, limb, is_cyclic, baked);
            if (minds_the_floor && !limb.is_leg) clearer.keep_above(program.ground);
            return clearer.clear(only_visible);
        };
        bool last_moved = false;
        for (const FreeLimb& limb : limbs) last_moved = clear(limb, false);
        // The second arm may have gone into what the first holds.
        if (last_moved && limbs.size() > 1 && !limbs[limbs.size() - 2].is_leg)
            clear(limbs[limbs.size() - 2], true);
    };
}

}  // namespace animspec
