// The body helps its hands to targets that are beyond their arms. Each moment gets the easiest posture that
// reaches with a little to spare. Those are smoothed over time and mended where they fall short, twice.
#include <algorithm>
#include <cmath>

#include "body/support.hpp"
#include "motion/passes.hpp"
#include "motion/reach/figure.hpp"

namespace animspec::reach {
namespace {

constexpr double kSmoothingSeconds = 0.24;
// Shares of an arm's length.
constexpr double kEasySpare = 0.04;
constexpr double kLeastSpare = 0.005;
constexpr double kNoExcess = 1e-4;

bool makes_contact(const Target& target) {
    return std::ranges::any_of(target.controls.keys(),
                               [](const auto& key) { return key.value[Target::kContact] > 0; });
}

void find_hands(const Program& program, bool helps_all, Helpers& helpers) {
    const Body& body = *program.body;
    for (const Driver& driver : program.rigging.drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain == nullptr || !chain->follows_target() || chain->target->paths.empty()) continue;
        // IK heads a foot by its angle to the pelvis, and would undo a bend of the spine.
        if (chain->leg) helpers.may_turn = false;
        if (std::ranges::count(body.spine, chain->limb.upper) > 0) helpers.may_bend = false;
        for (int arm = 0; arm < std::min(static_cast<int>(body.arms.size()), 2); ++arm) {
            const Limb& limb = body.arms[arm];
            if (chain->limb.upper != limb.upper || helpers.level_of(body.skeleton(), limb.upper) < 0 ||
                !(helps_all || makes_contact(*chain->target)))
                continue;
            helpers.hands.push_back({chain, arm});
            const BoneIndex shoulder = body.bone(Part::Shoulder, limb.side);
            if (shoulder != kNoBone && body.skeleton().carries(shoulder, limb.upper))
                helpers.shoulders[arm] = shoulder;
        }
    }
}

Helpers helpers_of(const Program& program, bool helps_all) {
    const Body& body = *program.body;
    const Skeleton& skeleton = body.skeleton();
    if (body.centre() == kNoBone) return {};
    Helpers helpers{.trunk = {body.centre()}};
    for (const BoneIndex bone : body.spine) {
        const auto is_below = [&](const Leg& leg) { return skeleton.carries(bone, leg.upper); };
        if (bone != helpers.trunk.back() && skeleton.carries(helpers.trunk.back(), bone) &&
            std::ranges::none_of(body.legs, is_below))
            helpers.trunk.push_back(bone);
    }
    for (const Part part : {Part::Head, Part::Neck}) {
        if (helpers.level_of(skeleton, body.bone(part)) >= 0) helpers.head.push_back(body.bone(part));
    }
    helpers.has_legs = body.pelvis != kNoBone && body.legs.size() == 2 &&
                       std::ranges::all_of(body.legs, [](const Leg& leg) { return leg.lower != kNoBone; });
    helpers.may_bend = helpers.trunk.size() > 1;
    find_hands(program, helps_all, helpers);
    if (!helpers.hands.empty()) helpers.leeway = 0.15 * body.scale() * (top_heaviness(body) - 1);
    return helpers;
}

/// A span with some to spare, but no more than the target is beyond the arm by.
double span_of(const Figure& figure, const Figure::Hand& hand, double spare) {
    const double distance = (hand.target - figure.arms[hand.arm].root).norm();
    const double excess = std::max(hand.excess, 0.0);
    return std::max(distance - excess, hand.length) -
           spare * hand.length * std::tanh(excess / (2 * kEasySpare * hand.length));
}

bool needs_help(const Figure& figure) {
    return std::ranges::any_of(
        figure.hands, [](const Figure::Hand& hand) { return hand.excess > kNoExcess * hand.length; });
}

bool carries_a_target(const Program& program, BoneIndex bone) {
    return std::ranges::any_of(program.rigging.targets(), [&](const Target* target) {
        return std::ranges::any_of(target->paths, [&](const Target::Path& path) {
            return program.skeleton().carries(bone, path.anchor);
        });
    });
}

class Reacher {
public:
    Reacher(const Program& program, const Helpers& helpers, const Pass& follow_targets)
        : program_(program), helpers_(helpers), follow_targets_(follow_targets) {}

    void help(Baked& baked) {
        const Clip alone = with_targets_followed(baked);
        moments_ = alone.moments();
        PoseView pose(program_.skeleton(), alone);
        const std::vector<std::vector<Goal>> goals = goals_in(alone);
        for (std::size_t i = 0; i < moments_.size(); ++i) {
            pose.go_to(moments_[i]);
            figures_.push_back(figure_of(program_, helpers_, pose, moments_[i], goals[i]));
        }
        if (std::ranges::none_of(figures_, needs_help)) return;
        baked.clip.add_snaps(alone.snaps());
        const std::vector<Posture> easiest = easiest_postures();
        std::vector<Posture> postures = smoothed(easiest, kSmoothingSeconds);
        Baked trial = baked;
        take_postures(postures, trial.clip);
        const Clip helped = with_targets_followed(std::move(trial));
        correct_targets(goals_in(helped), postures);
        postures = smoothed(mended(postures, easiest, kEasySpare), kSmoothingSeconds / 2);
        postures = mended(postures, easiest, kLeastSpare);
        take_postures(postures, baked.clip);
        for (const Helpers::Hand& hand : helpers_.hands) {
            if (!carries_a_target(program_, hand.chain->limb.tip_bone))
                lift_fingers(program_, hand.arm, helped, baked.clip);
        }
    }

private:
    /// A target may ride on anything, so only the drivers themselves can say where it is.
    Clip with_targets_followed(Baked trial) const {
        follow_targets_(program_, trial);
        return std::move(trial.clip);
    }

    /// For each moment and hand.
    std::vector<std::vector<Goal>> goals_in(const Clip& clip) const {
        std::vector<std::vector<Goal>> goals(moments_.size());
        for (const Helpers::Hand& hand : helpers_.hands) {
            const std::vector<Goal> own = goals_of(program_, *hand.chain, clip, moments_);
            for (std::size_t i = 0; i < own.size(); ++i) goals[i].push_back(own[i]);
        }
        return goals;
    }

    std::vector<Posture> easiest_postures() const {
        std::vector<Posture> postures(figures_.size());
        for (std::size_t i = 0; i < figures_.size(); ++i) {
            const Figure& figure = figures_[i];
            if (!needs_help(figure)) continue;
            std::vector<double> spans;
            for (const Figure::Hand& hand : figure.hands) spans.push_back(span_of(figure, hand, kEasySpare));
            // From the moment before, so that an arm stays on its side of a knee.
            postures[i] = easiest_posture(figure, spans, {}, i > 0 ? postures[i - 1] : Posture{});
            watch_the_hands(figure, postures[i]);
        }
        return postures;
    }

    /// A weighted mean of the moments around each. It narrows toward a snap, and the ends of a clip.
    std::vector<Posture> smoothed(const std::vector<Posture>& postures, double seconds) const {
        const int count = static_cast<int>(postures.size()) - (program_.loop ? 1 : 0);
        const int widest = std::min({static_cast<int>(seconds * program_.fps), count / 4, 120});
        const auto leads_on = [&](int i) {
            return (program_.loop || (i >= 0 && i + 1 < count)) && !moments_[(i + count) % count].before_snap;
        };
        std::vector<Posture> means(postures.size());
        for (int i = 0; i < count; ++i) {
            int radius = 0;
            while (radius < widest && leads_on(i + radius) && leads_on(i - radius - 1)) ++radius;
            for (int k = -radius; k <= radius; ++k) {
                const double weight = (1 + std::cos(kPi * k / (radius + 1))) / (2 * radius + 2);
                for (int move = 0; move < kMoveCount; ++move)
                    means[i][move] += weight * postures[(i + k + count) % count][move];
            }
        }
        if (program_.loop) means.back() = means.front();
        return means;
    }

    /// `goals` are where the targets really are in those postures.
    void correct_targets(const std::vector<std::vector<Goal>>& goals, const std::vector<Posture>& postures) {
        for (std::size_t i = 0; i < figures_.size(); ++i) {
            const Stance stance(figures_[i], postures[i]);
            for (std::size_t k = 0; k < goals[i].size(); ++k)
                figures_[i].hands[k].correction = goals[i][k].tip - stance.target(figures_[i].hands[k]);
        }
    }

    std::vector<Posture> mended(std::vector<Posture> postures, const std::vector<Posture>& easiest,
                                double spare) const {
        for (std::size_t i = 0; i < figures_.size(); ++i) {
            const Figure& figure = figures_[i];
            if (postures[i] == Posture{}) continue;
            const Stance best(figure, easiest[program_.loop && i + 1 == figures_.size() ? 0 : i]);
            std::vector<double> spans;
            for (const Figure::Hand& hand : figure.hands) {
                const double span = span_of(figure, hand, spare);
                // Straining after what is out of reach anyway would only bring back the jolts.
                const double best_span =
                    (best.target(hand) - hand.correction - best.arm_root(hand.arm)).norm();
                spans.push_back(span + 2 * std::max(best_span - span, 0.0));
            }
            postures[i] = easiest_posture(figure, spans, postures[i], postures[i]);
        }
        return postures;
    }

    void take_postures(const std::vector<Posture>& postures, Clip& clip) const {
        PoseEditor pose(program_.skeleton(), clip);
        for (std::size_t i = 0; i < moments_.size(); ++i) {
            pose.go_to(moments_[i]);
            take_posture(figures_[i], postures[i], pose);
        }
    }

    const Program& program_;
    const Helpers& helpers_;
    const Pass& follow_targets_;
    std::vector<Moment> moments_;
    std::vector<Figure> figures_;
};

}  // namespace
}  // namespace animspec::reach

namespace animspec {

Pass reach_pass(Binder& binder) {
    const IkHints& hints = binder.spec.ik_hints;
    if (!hints.reaches_with_body.value_or(true)) return {};
    const bool helps_all = hints.reaches_with_body.has_value();
    if (reach::helpers_of(binder.program, helps_all).hands.empty()) {
        if (helps_all) {
            binder.diagnostics.add(Code::KeyNotUsed, (hints.origin / "reach").key(),
                                   "no arm follows a target, so the body has nothing to reach for",
                                   R"(add "hands": "target_position", and key "ik_hand_L" or "ik_hand_R")");
        }
        return {};
    }
    return [helps_all, follow_targets = targets_pass(binder)](const Program& program, Baked& baked) {
        reach::Reacher(program, reach::helpers_of(program, helps_all), follow_targets).help(baked);
    };
}

}  // namespace animspec
