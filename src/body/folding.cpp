#include "body/folding.hpp"
#include "body/names/parse.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

constexpr double kDeepestBend = radians(145);
/// 1 or -1 for each bend about the axis. A leg zigzags, so a straight joint goes against its neighbour.
std::vector<double> senses_of(const std::vector<double>& bends) {
    const auto shows = [](double bend) { return !Fold{.rest_bend = std::abs(bend)}.locks(); };
    std::vector<double> senses;
    for (std::size_t i = 0; i < bends.size(); ++i) {
        if (shows(bends[i])) {
            senses.push_back(std::copysign(1.0, bends[i]));
        } else if (i > 0) {
            senses.push_back(-senses.back());
        } else {
            senses.push_back(bends.size() > 1 && shows(bends[1]) ? -std::copysign(1.0, bends[1]) : -1);
        }
    }
    return senses;
}

/// The only joint of a leg folds as even a slight bend shows. A straight one is an elbow or a knee, as it is
/// named.
double lone_sense(const std::string& name, double bend) {
    if (std::abs(bend) > radians(4)) return std::copysign(1.0, bend);
    return naming::parse_name(name).part == naming::Word::LowerArm ? 1 : -1;
}

/// A leg as it is posed, and how it would be if folded by an amount: below 0 it opens, and at -1 is at its
/// longest.
class Folding {
public:
    Folding(const PoseView& pose, const Limb& leg, double lifted)
        : root_(pose.position(leg.upper)), tip_(leg.tip(pose)), lifted_(lifted) {
        for (const Fold& fold : leg.folds) {
            joints_.push_back(
                {&fold, pose.position(fold.bone), pose.parent_world(fold.bone).rotation * fold.hinge_local});

            has_spring_ = has_spring_ || !fold.locks();
        }
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            Joint& joint = joints_[i];
            const Vec3& above = i == 0 ? root_ : joints_[i - 1].place;
            const Vec3& below = i + 1 == joints_.size() ? tip_ : joints_[i + 1].place;
            joint.bend = signed_angle(joint.place - above, below - joint.place, joint.hinge);
        }
        std::ranges::reverse(joints_);
    }

    double span(double amount) const {
        Vec3 tip = tip_;
        for (const Joint& joint : joints_)
            tip = joint.place + turn_about(joint.hinge, turn(joint, amount)) * (tip - joint.place);
        return (tip - root_).norm();
    }

    void apply(PoseEditor& pose, double amount) const {
        for (const Joint& joint : joints_)
            pose.turn(joint.fold->bone, turn_about(joint.hinge, turn(joint, amount)));
    }

private:
    struct Joint {
        const Fold* fold;
        Vec3 place;
        Vec3 hinge;
        double bend = 0;
    };

    double turn(const Joint& joint, double amount) const {
        if (amount < 0) return amount * std::max(joint.bend - joint.fold->least_bend, 0.0);
        const double room = std::max(kDeepestBend - joint.bend, 1e-6);
        return room * std::tanh(wanted_turn(*joint.fold, amount) / room);
    }

    double wanted_turn(const Fold& fold, double amount) const {
        constexpr double kGivesWayAt = radians(30);
        constexpr double kLockedRate = 2.2;
        if (!fold.locks() || !has_spring_) return amount;
        const double beyond = std::max(amount - kGivesWayAt * (1 - lifted_), 0.0);
        return kLockedRate * beyond * beyond / (beyond + radians(4));
    }

    Vec3 root_;
    Vec3 tip_;
    double lifted_;

    bool has_spring_ = false;
    std::vector<Joint> joints_;  ///< The lowest first, since turning it moves none of the others.
};

double amount_for_span(const Folding& folding, double span) {
    constexpr double kMostAmount = 2.4;
    constexpr int kHalvings = 12;
    const bool opens = span > folding.span(0);
    double longer = opens ? -1 : 0;
    double shorter = opens ? 0 : kMostAmount;
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (longer + shorter) / 2;
        (folding.span(middle) > span ? longer : shorter) = middle;
    }
    const double gap = folding.span(longer) - folding.span(shorter);
    return std::lerp(longer, shorter,
                     gap > 0 ? std::clamp((folding.span(longer) - span) / gap, 0.0, 1.0) : 0);
}

}  // namespace

void find_folds(const Body& body, const std::vector<BoneIndex>& joints, Leg& leg) {
    const Skeleton& skeleton = body.skeleton();
    std::vector<Vec3> places{skeleton.rest_position(leg.upper)};
    for (const BoneIndex joint : joints) places.push_back(skeleton.rest_position(joint));
    places.push_back(leg.tip({skeleton, skeleton.rest_pose()}));
    const Vec3 out = horizontal(places.back() - places.front());
    leg.sprawls = out.norm() > places.front().y() - places.back().y() &&
                  std::abs(out.dot(body.space.right())) > 0.2 * out.norm();
    // Across the plane that it folds in.
    const Vec3 axis = leg.sprawls ? Vec3(out.normalized().cross(CharacterSpace::up())) : body.space.right();
    std::vector<double> bends;
    for (std::size_t i = 1; i + 1 < places.size(); ++i)
        bends.push_back(signed_angle(places[i] - places[i - 1], places[i + 1] - places[i], axis));
    const std::vector<double> senses =
        joints.size() == 1 ? std::vector{lone_sense(skeleton[joints[0]].name, bends[0])} : senses_of(bends);
    // A leg that stands under its body is not far from as open as it goes.
    const double never_opened = leg.sprawls ? 0.2 : 0.62;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Quat inward = skeleton.rest_world()[skeleton.parent(joints[i])].rotation.conjugate();
        const double bend = senses[i] * bends[i];
        leg.folds.push_back(
            {joints[i], inward * (senses[i] * axis), bend, never_opened * std::max(bend, 0.0)});
    }
    // A lone joint that is plainly bent shows its own hinge.
    if (joints.size() > 1 || leg.folds[0].locks()) leg.hinge_local = leg.folds[0].hinge_local;
    if (joints.size() == 1) leg.folds.clear();
}

void fold_to_span(PoseEditor& pose, const Limb& leg, double span, double lifted) {
    const Folding folding(pose, leg, lifted);
    folding.apply(pose, amount_for_span(folding, span));
}

double longest_span(const PoseView& pose, const Limb& leg) {
    return Folding(pose, leg, 0).span(-1);
}

}  // namespace animspec
