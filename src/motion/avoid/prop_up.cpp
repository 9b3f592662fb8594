// Keeps a big head or a thick trunk out of the ground: the spine bends up, and the hips rise by what is left.
#include <algorithm>

#include "body/overlaps.hpp"
#include "body/sinking.hpp"
#include "motion/avoid/holds.hpp"
#include "motion/contacts/samples.hpp"
#include "motion/passes.hpp"
#include "solve/offsets.hpp"

namespace animspec {
namespace {

class Propper {
public:
    Propper(const Program& program, Clip& clip)
        : program_(program),
          body_(*program.body),
          clip_(clip),
          samples_(clip, false),
          smoothness_{0.04 * clip.fps},
          pose_(body_.skeleton(), clip) {
        for (const Volume& part : body_.volumes().parts) {
            if (part.region <= Region::Head && must_stay_above_ground(part))
                parts_.emplace_back(&part, depth_of_lying(body_, part));
        }
    }

    void prop_up() {
        if (std::ranges::max(depths()) <= 0 || !has_a_floor(body_, clip_, program_.ground)) return;
        const Clip unpropped = clip_;
        bend_spine();
        const std::vector<double> lifts = least_offsets_above(depths(), {}, smoothness_);
        PoseView before(body_.skeleton(), unpropped);
        for (int i = 0; i < samples_.size(); ++i) {
            pose_.go_to(samples_.moments[i]);
            before.go_to(samples_.moments[i]);
            pose_.move(body_.pelvis, std::max(lifts[i], 0.0) * CharacterSpace::up());
            for (const Leg& leg : body_.legs) keep_foot_down(leg, before);
        }
    }

private:
    /// The point that is furthest beyond lying on the ground, and by how much.
    Underside deepest(Moment moment) {
        pose_.go_to(moment);
        Underside worst{Vec3::Zero(), -body_.hip_height};
        for (const auto& [part, allowed] : parts_) {
            Underside under = underside_of(*part, placement_of(pose_, part->bone), program_.ground);
            under.depth -= allowed;
            if (under.depth > worst.depth && !is_hidden(*part, pose_)) worst = under;
        }
        return worst;
    }

    std::vector<double> depths() {
        std::vector<double> all;
        for (const Moment moment : samples_.moments) all.push_back(deepest(moment).depth);
        return all;
    }

    /// The longer the lever from the hips to what has sunk, the more of the work bending does.
    void bend_spine() {
        constexpr double kMostBend = radians(25);
        const double reluctance = 0.5 * body_.hip_height;
        std::vector<OffsetRule> rules;
        for (const Moment moment : samples_.moments) {
            const Underside under = deepest(moment);
            const Vec3 lever = horizontal(under.point - pose_.position(body_.pelvis));
            const Vec3 bend = lever.cross(CharacterSpace::up()) * std::max(under.depth, 0.0) /
                              (lever.squaredNorm() + reluctance * reluctance);
            rules.push_back({.wish = bend * kMostBend / std::max(bend.norm(), kMostBend)});
        }
        const std::vector<Vec3> bends = least_offsets(rules, smoothness_);
        for (int i = 0; i < samples_.size(); ++i) {
            pose_.go_to(samples_.moments[i]);
            for (const BoneIndex bone : body_.spine)
                pose_.turn(bone, from_rotation_vector(bends[i] / static_cast<double>(body_.spine.size())));
        }
    }

    void keep_foot_down(const Leg& leg, const PoseView& before) {
        const double hold = hold_of_foot(program_, leg, before);
        if (hold == 0) return;
        const double sunk = -program_.ground.clearance(sole_points(body_, leg, before));
        const double lift = leg.tip(pose_).y() - leg.tip(before).y();
        const Vec3 down = leg.tip(before) + std::clamp(sunk, 0.0, std::max(lift, 0.0)) * CharacterSpace::up();
        reach_for(pose_, leg, leg.tip(pose_) + hold * (down - leg.tip(pose_)));
        if (leg.end != kNoBone) pose_.set_world_rotation(leg.end, before.world(leg.end).rotation);
    }

    const Program& program_;
    const Body& body_;
    Clip& clip_;
    Samples samples_;
    Smoothness smoothness_;
    PoseEditor pose_;
    std::vector<std::pair<const Volume*, double>> parts_;  ///< Each with the depth that it may have.
};

}  // namespace

Pass prop_up_pass(Binder& binder) {
    if (!binder.keeps_body_above_ground()) return {};
    return [](const Program& program, Take& take) { Propper(program, take.clip).prop_up(); };
}

}  // namespace animspec
