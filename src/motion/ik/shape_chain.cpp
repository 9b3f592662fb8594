#include <algorithm>

#include "base/text.hpp"
#include "motion/ik/binding.hpp"

namespace animspec {
namespace {

bool has_part(const Body& body, BoneIndex bone, std::initializer_list<Part> parts) {
    return body.roles[bone] && std::find(parts.begin(), parts.end(), body.roles[bone]->part) != parts.end();
}

bool is_knee_or_elbow(const Body& body, BoneIndex bone) {
    return has_part(body, bone, {Part::LowerArm, Part::LowerLeg}) ||
           std::any_of(body.legs.begin(), body.legs.end(),
                       [bone](const Leg& leg) { return leg.lower == bone; });
}

/// Whether a bone only spreads the twist of `owner`, the chain's bone above it.
bool is_twist_bone(const Body& body, BoneIndex bone, BoneIndex owner) {
    const std::string name = to_lower(body.skeleton()[bone].name);
    return !body.roles[bone] && !is_knee_or_elbow(body, bone) &&
           (name.find("twist") != std::string::npos || name.find("roll") != std::string::npos ||
            body.roles[owner]);
}

class ChainShaper {
public:
    ChainShaper(Binder& binder, const ChainPlan& plan)
        : binder_(binder), body_(binder.body), skeleton_(body_.skeleton()), plan_(plan), bones_(plan.bones) {}

    std::optional<Chain> shape() {
        if (!check_parents()) return std::nullopt;
        Chain chain{
            .name = plan_.spec.name.value, .origin = plan_.spec.origin, .preset_range_deg = plan_.range_deg};
        if (take_folding_leg(chain)) return chain;
        if (!find_tip(chain)) return std::nullopt;
        leave_out_twist_bones();
        if (!check_lengths()) return std::nullopt;
        const bool is_limb = bones_.size() == 2 && is_knee_or_elbow(body_, bones_[1]);
        const bool is_torso_chain = body_.roles[bones_[0]] && is_torso(body_.roles[bones_[0]]->part);
        if (is_limb || (bones_.size() <= 2 && !plan_.spec.rotation_limits && !is_torso_chain)) {
            chain.limb = make_limb(body_, bones_[0], bones_.size() == 2 ? bones_[1] : kNoBone, end_, tip_);
            if (bones_.size() == 2) bound_hinge(chain);
            return chain;
        }
        chain.limb = make_limb(body_, bones_.back(), kNoBone, end_, tip_);
        chain.limb.upper = bones_[0];
        for (std::size_t i = 0; i < bones_.size(); ++i) chain.links.push_back(link_at(i));
        return chain;
    }

private:
    const Origin& origin_of(std::size_t index) const {
        return plan_.spec.bones.value.size() > index ? plan_.spec.bones.value[index].origin
                                                     : plan_.spec.origin;
    }

    std::string label(BoneIndex bone) const { return in_quotes(skeleton_.label(bone)); }

    bool refuse(std::size_t index, const std::string& message, const std::string& help) const {
        binder_.diagnostics.add(Code::InvalidValue, origin_of(index),
                                "in the chain " + in_quotes(plan_.spec.name.value) + ", " + message, help);
        return false;
    }

    bool check_parents() const {
        for (std::size_t i = 1; i < bones_.size(); ++i) {
            BoneIndex above = skeleton_.parent(bones_[i]);
            const bool from_preset = plan_.spec.bones.value.empty();
            while (above > bones_[i - 1] && (from_preset || is_twist_bone(body_, above, bones_[i - 1])))
                above = skeleton_.parent(above);
            if (above == bones_[i - 1]) continue;
            const BoneIndex parent = skeleton_.parent(bones_[i]);
            return refuse(i, label(bones_[i]) + " is not a child of " + label(bones_[i - 1]),
                          "list the bones parent first, with none left out" +
                              (parent == kNoBone ? "" : "; its parent is " + label(parent)));
        }
        return true;
    }

    /// A preset names two bones of a leg, and means all of it.
    bool take_folding_leg(Chain& chain) const {
        const auto leg = std::ranges::find(body_.legs, bones_[0], &Leg::upper);
        if (!plan_.spec.bones.value.empty() || leg == body_.legs.end() || leg->folds.empty()) return false;
        chain.leg = leg - body_.legs.begin();
        chain.limb = static_cast<const Limb&>(*leg);
        return true;
    }

    bool find_tip(Chain& chain) {
        const auto& at_head = plan_.spec.target.at_head;
        if (at_head && at_head->value && bones_.size() > 2) {
            end_ = bones_.back();
            tip_ = skeleton_.rest_position(end_);
            bones_.pop_back();
        } else if (at_head && at_head->value) {
            binder_.diagnostics.add(Code::KeyNotUsed, at_head->origin,
                                    "a chain of one or two bones always reaches with its tip");
        }
        for (std::size_t i = 0; i < body_.legs.size(); ++i) {
            const Leg& leg = body_.legs[i];
            if (leg.upper != bones_[0] || (!leg.folds.empty() && bones_.back() < leg.last_segment()))
                continue;
            chain.leg = i;
            if (end_ != kNoBone || bones_.back() != leg.last_segment()) continue;
            end_ = leg.end;
            tip_ = leg.ankle;
            return true;
        }
        return end_ != kNoBone || find_tip_below(bones_.back());
    }

    bool find_tip_below(BoneIndex last) {
        const std::optional<Vec3> tip = body_.tip(last);
        if (!tip)
            return refuse(bones_.size() - 1,
                          label(last) + " has no child, tail or vertices to give it a length",
                          "end the chain at its parent");
        tip_ = *tip;
        for (BoneIndex below = last + 1; below < skeleton_.subtree_end(last) && end_ == kNoBone; ++below) {
            if (skeleton_.is_posable(below) &&
                (skeleton_.rest_position(below) - tip_).norm() < 1e-9 * body_.hip_height)
                end_ = below;
        }
        const BoneIndex hand = has_part(body_, last, {Part::LowerArm})
                                   ? body_.bone(Part::Hand, body_.roles[last]->side)
                                   : kNoBone;
        if (hand != kNoBone) {
            end_ = hand;
            tip_ = skeleton_.rest_position(hand);
        }
        return true;
    }

    /// An arm or leg has two bones that bend, however many twist bones are listed with them.
    void leave_out_twist_bones() {
        std::vector<BoneIndex> bending{bones_[0]};
        for (std::size_t i = 1; i < bones_.size(); ++i) {
            if (!is_twist_bone(body_, bones_[i], bending.back())) bending.push_back(bones_[i]);
        }
        if (bending.size() == 2 && is_knee_or_elbow(body_, bending[1])) bones_ = bending;
    }

    Vec3 far_end(std::size_t index) const {
        return index + 1 < bones_.size() ? skeleton_.rest_position(bones_[index + 1]) : tip_;
    }

    bool check_lengths() const {
        for (std::size_t i = 0; i < bones_.size(); ++i) {
            if ((far_end(i) - skeleton_.rest_position(bones_[i])).norm() > 1e-6 * body_.hip_height) continue;
            return refuse(i, label(bones_[i]) + " has no length",
                          "leave it out, or give it a length in the rig");
        }
        return true;
    }

    /// The limits that the chain and any constraints put on a bone, about the axes of its basis.
    AngleLimits limits_of(BoneIndex bone) const {
        AngleLimits limits =
            plan_.spec.rotation_limits ? binder_.limits(bone, *plan_.spec.rotation_limits) : AngleLimits{};
        for (const Constraint& constraint : binder_.program.rigging.constraints) {
            if (constraint.bone == bone && constraint.axes.pitch == binder_.program.bases[bone].axes.pitch)
                limits.narrow(constraint.limits);
        }
        return limits;
    }

    double neutral_flexion(const Limb& limb) const {
        return limb.in_world(binder_.program.neutral_view()).flexion();
    }

    void bound_hinge(Chain& chain) const {
        Limb& limb = chain.limb;
        const AngleLimits limits = limits_of(limb.lower);
        const TurnAxes& axes = binder_.program.bases[limb.lower].axes;
        const bool is_straight = std::abs(neutral_flexion(limb)) < radians(2);
        for (int axis = 0; axis < 3; ++axis) {
            // A straight limb with no anatomy has only its constraint to tell how it bends.
            const bool only_axis = limits.high[axis] > limits.low[axis] &&
                                   (limits.high - limits.low).sum() == limits.high[axis] - limits.low[axis];
            if (only_axis && is_straight && !body_.roles[limb.lower])
                limb.hinge_local = axis_at(axes, axis) * (limits.low[axis] + limits.high[axis] < 0 ? -1 : 1);
        }
        const double neutral = neutral_flexion(limb);
        chain.flexion.high = std::max(plan_.range_deg ? radians(plan_.range_deg->high) : kPi, neutral);
        for (int axis = 0; axis < 3; ++axis) {
            const double sign = axis_at(axes, axis).dot(limb.hinge_local);
            if (std::abs(sign) < 0.9 || !limits.bounds(axis)) continue;
            const double low = neutral + (sign > 0 ? limits.low[axis] : -limits.high[axis]);
            const double high = neutral + (sign > 0 ? limits.high[axis] : -limits.low[axis]);
            chain.flexion = {std::clamp(low, 0.0, kPi), std::clamp(high, 0.0, kPi)};
        }
    }

    Chain::Link link_at(std::size_t index) const {
        const BoneIndex bone = bones_[index];
        if (index == 0 || !is_knee_or_elbow(body_, bone))
            return {bone, binder_.program.bases[bone].axes, limits_of(bone)};
        Chain hinge{.limb = make_limb(body_, bones_[index - 1], bone, kNoBone, far_end(index))};
        bound_hinge(hinge);
        const double neutral = neutral_flexion(hinge.limb);
        return {bone,
                axes_around(hinge.limb.hinge_local),
                {{hinge.flexion.low - neutral, 0, 0}, {hinge.flexion.high - neutral, 0, 0}}};
    }

    Binder& binder_;
    const Body& body_;
    const Skeleton& skeleton_;
    const ChainPlan& plan_;
    std::vector<BoneIndex> bones_;
    BoneIndex end_ = kNoBone;
    Vec3 tip_ = Vec3::Zero();
};

}  // namespace

std::optional<Chain> shape_chain(Binder& binder, const ChainPlan& plan) {
    return plan.bones.empty() ? std::nullopt : ChainShaper(binder, plan).shape();
}

}  // namespace animspec
