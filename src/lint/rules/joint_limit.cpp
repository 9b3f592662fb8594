#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "lint/advice.hpp"

namespace animspec::lint {
namespace {

constexpr double kSlackDeg = 0.5;
constexpr double kClearlyOtherDeg = 30;
constexpr Interval kKneeRange{-10, 160};
constexpr Interval kElbowRange{-10, 145};
constexpr Interval kFoldRange{-15, 165};
/// An animal's rest pose only hints at where its joints are straight, and animators go well past that.
constexpr Interval kAnimatorsFoldRange{-35, 180};

struct Hinge {
    Limb limb;
    Interval range_deg;
    const std::vector<double>* posed = nullptr;  ///< Its angles before ground contact straightened it out.
};

std::vector<Hinge> hinges_of(const Motion& motion) {
    const Body& body = motion.body;
    std::vector<Hinge> hinges;
    for (std::size_t leg = 0; leg < motion.body.legs.size(); ++leg) {
        if (body.legs[leg].lower == kNoBone) continue;
        if (!body.legs[leg].folds.empty() ||
            (motion.is_finished_work() && !body.roles[body.legs[leg].lower])) {
            for (const Limb& joint : hinges_in(body.legs[leg]))
                hinges.push_back({joint, motion.is_finished_work() ? kAnimatorsFoldRange : kFoldRange});
            continue;
        }
        Hinge& hinge = hinges.emplace_back(Hinge{motion.body.legs[leg], kKneeRange});
        if (!motion.author) continue;
        const Chain* chain = motion.author->program.rigging.chain_of_leg(leg);
        if (chain != nullptr && chain->links.empty() && chain->limb.lower == hinge.limb.lower)
            hinge.limb = chain->limb;
        if (chain != nullptr && chain->preset_range_deg) hinge.range_deg = *chain->preset_range_deg;
        const auto& posed = motion.author->baked.posed_knees;
        if (!posed.empty() && (chain == nullptr || chain->holds_rest)) hinge.posed = &posed[leg];
    }
    for (const Limb& arm : body.arms) {
        if (arm.lower != kNoBone) hinges.push_back({arm, kElbowRange});
    }
    return hinges;
}

/// The part of the bend between the two bones that is about the hinge. No twist of the lower one changes it.
double visible_bend_deg(const TwoBones& limb) {
    const Vec3 upper = limb.joint - limb.root;
    const Vec3 lower = limb.tip - limb.joint;
    return degrees(angle_between(upper, lower)) *
           direction_or(upper.cross(lower), limb.hinge).dot(limb.hinge);
}

HingeReport measure_hinge(const Motion& motion, const Hinge& hinge) {
    const Skeleton& skeleton = motion.skeleton();
    const Limb& limb = hinge.limb;
    const double rest = degrees(limb.in_world(PoseView(skeleton, skeleton.rest_pose())).flexion());
    HingeReport report{
        .bone = limb.lower,
        .range_deg = {std::min(hinge.range_deg.low, rest), std::max(hinge.range_deg.high, rest)},
        .rest_angle_deg = rest};
    const Vec3 own_axis = skeleton[limb.lower].rest.rotation.conjugate() * limb.hinge_local;
    own_axis.cwiseAbs().maxCoeff(&report.axis);
    report.flexion_sign = own_axis[report.axis] < 0 ? -1 : 1;
    // Past half a turn it is anyone's guess which way the joint went; a little overflexion is likelier.
    constexpr double kMiddle = 15;
    const auto from_straight = [rest](double turned) {
        return kMiddle + degrees(wrap_angle(turned + radians(rest - kMiddle)));
    };
    PoseView pose(skeleton, motion.clip);
    for (int frame = 0; frame <= motion.clip.last_frame(); ++frame) {
        pose.go_to({frame});
        report.angles_deg.push_back(from_straight(hinge.posed != nullptr ? (*hinge.posed)[frame] : 0));
        if (hinge.posed != nullptr && report.violation_at(frame) != 0) continue;
        report.angles_deg.back() = from_straight(limb.hinge_turn(pose));
        // A twist on top of a bend to the side can pass for a turn about the hinge.
        if (report.violation_at(frame) == 0 || range_of(motion.body, limb.lower) == nullptr) continue;
        const double turned = std::exchange(report.angles_deg.back(), visible_bend_deg(limb.in_world(pose)));
        if (report.violation_at(frame) != 0 || std::abs(turned - report.angles_deg.back()) < kClearlyOtherDeg)
            report.angles_deg.back() = turned;
    }
    return report;
}

std::string help_for_backward_bend(const Motion& motion, BoneIndex bone) {
    if (!motion.author) return {};
    const Conventions& conventions = motion.author->spec.conventions;
    if (conventions.axes == Axes::Local || !motion.body.roles[bone])
        return "turn it the other way; `animspec inspect` says what each angle does to this bone";
    if (conventions.negative_flexion)
        return R"(with "flexion": "negative", knees and elbows bend with negative pitch)";
    return R"(knees and elbows bend with positive pitch; if this spec uses negative throughout, write "conventions": {"flexion": "negative"})";
}

void judge_hinge(Motion& motion, const Hinge& hinge, const HingeReport& report) {
    for (const int way : {-1, 1}) {
        std::vector<double> bends = report.angles_deg;
        for (double& bend : bends) bend *= way;
        const double most = way < 0 ? -report.range_deg.low : report.range_deg.high;
        motion.measure("joint_limit_deg", *std::max_element(bends.begin(), bends.end()) - most);
        const std::optional<Excess> excess = worst_excess(bends, most + kSlackDeg);
        if (!excess) continue;
        Diagnostic& finding = motion.report(Code::JointLimit, report.bone, *excess, "degrees", "bends",
                                            std::string(way < 0 ? " the wrong way" : "") +
                                                ", past its limit of " + format_number(most, 0) + ",");
        finding.origin = cause_of_turn(motion, report.bone, excess->worst_frame);
        finding.help = way < 0 ? help_for_backward_bend(motion, report.bone) : "bend it less";
        const std::string numbers = passing_turn(motion, report.bone, excess->worst_frame,
                                                 way * radians(most - excess->size) * hinge.limb.hinge_local);
        if (!numbers.empty()) finding.help += "; " + numbers;
    }
}

void judge_clamps(Motion& motion) {
    for (const Clamp& clamp : motion.author->baked.clamps) {
        const std::optional<Excess> excess = worst_excess(clamp.lost_deg, kSlackDeg);
        if (!excess) continue;
        Diagnostic& finding = motion.report(Code::JointLimit, clamp.bone, *excess, "degrees", "is posed",
                                            " beyond what its constraint allows");
        finding.origin = cause_of_turn(motion, clamp.bone, excess->worst_frame);
        finding.help = "the pose is clamped; ease it, or widen the constraint's \"limits\"";
    }
}

}  // namespace

int HingeReport::violation_at(int frame) const {
    if (angles_deg[frame] < range_deg.low - kSlackDeg) return -1;
    return angles_deg[frame] > range_deg.high + kSlackDeg ? 1 : 0;
}

void check_joint_limits(Motion& motion) {
    for (const Hinge& hinge : hinges_of(motion))
        judge_hinge(motion, hinge, motion.measurements.hinges.emplace_back(measure_hinge(motion, hinge)));
    check_joint_ranges(motion);
    if (motion.author) judge_clamps(motion);
}

}  // namespace animspec::lint
