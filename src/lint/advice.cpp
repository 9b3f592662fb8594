#include "lint/advice.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace animspec::lint {
namespace {

/// A bone whose angles may be changed. They turn it from `under`.
struct Dial {
    BoneIndex bone;
    Vec3 angles;
    Quat under;
};

using Dials = std::vector<Dial>;

/// The bones that a pose turns and no target overrules, with what the poses state.
Dials posed_dials(const Motion& motion, const std::vector<BoneIndex>& bones, int frame) {
    const Program& program = motion.author->program;
    Dials dials;
    for (const BoneIndex bone : bones) {
        Vec3 angles = Vec3::Zero();
        for (const BoneCurve& curve : program.curves) {
            if (curve.bone == bone) angles += Vec3(curve.keys.at({frame}).data());
        }
        if (angles.isZero() || driving_target(program, bone, frame)) continue;
        const Quat posed = turn_of(program.bases[bone].axes, angles);
        dials.push_back({bone, angles, posed.conjugate() * motion.clip.local(bone, {frame}).rotation});
    }
    return dials;
}

/// The bones with all of their turn, whatever made it.
Dials baked_dials(const Motion& motion, const std::vector<BoneIndex>& bones, int frame) {
    const Program& program = motion.author->program;
    Dials dials;
    for (const BoneIndex bone : bones) {
        const Quat& neutral = program.neutral().pose[bone].rotation;
        const Quat turn = motion.clip.local(bone, {frame}).rotation * neutral.conjugate();
        dials.push_back({bone, angles_of(program.bases[bone].axes, turn), neutral});
    }
    return dials;
}

double change_between(const Dial& from, const Dial& to) {
    return (to.angles - from.angles).norm();
}

/// Takes the angles toward zero a degree at a time, so the first that pass are the nearest.
std::optional<Dials> eased(const Dials& dials, const std::function<bool(const Dials&)>& passes) {
    const auto whole = [](double angle) { return radians(std::round(degrees(angle))); };
    double largest = 0;
    for (const Dial& dial : dials) largest = std::max(largest, degrees(dial.angles.cwiseAbs().maxCoeff()));
    const int steps = static_cast<int>(std::ceil(std::min(largest, 720.0)));
    for (int step = 1; step <= steps; ++step) {
        for (std::size_t one = 0; one < 3 * dials.size(); ++one) {
            Dials tried = dials;
            double& angle = tried[one / 3].angles[static_cast<int>(one % 3)];
            if (degrees(std::abs(angle)) < step - 0.5) continue;
            angle = whole(angle - std::copysign(radians(step), angle));
            if (passes(tried)) return tried;
        }
    }
    for (int step = 1; step <= steps; ++step) {
        Dials tried = dials;
        for (Dial& dial : tried) dial.angles = (dial.angles * (steps - step) / steps).unaryExpr(whole);
        if (passes(tried)) return tried;
    }
    return std::nullopt;
}

std::string entry_for(const Motion& motion, const Dial& from, const Dial& to) {
    const Vec3 written = as_written(motion, to.bone, to.angles);
    std::vector<std::string> keys;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(from.angles[axis]) > radians(0.5))
            keys.push_back(in_quotes(kAngleNames[axis]) + ": " + format_number(written[axis], 0));
    }
    return pose_entry(motion, to.bone, keys);
}

Advice advice_for(const Motion& motion, const Dials& from, const Dials& to, int frame) {
    std::vector<std::string> entries;
    std::size_t most = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (change_between(from[i], to[i]) > radians(0.5))
            entries.push_back(entry_for(motion, from[i], to[i]));
        if (change_between(from[i], to[i]) > change_between(from[most], to[most])) most = i;
    }
    return {from[most].bone,
            "at frame " + std::to_string(frame) + ", " + join(entries, ", ") + " would pass"};
}

}  // namespace

Vec3 as_written(const Motion& motion, BoneIndex bone, const Vec3& angles) {
    const Part part = motion.body.roles[bone].value_or(Role{}).part;
    const bool reversed = motion.author && motion.author->spec.conventions.negative_flexion &&
                          (part == Part::LowerArm || part == Part::LowerLeg);
    return degrees(1) * angles.cwiseProduct(Vec3(reversed ? -1 : 1, 1, 1));
}

std::string pose_entry(const Motion& motion, BoneIndex bone, const std::vector<std::string>& keys) {
    const std::optional<Role>& role = motion.body.roles[bone];
    return (role ? in_quotes(standard_name(*role)) : motion.label(bone)) + ": {" + join(keys, ", ") + "}";
}

std::string passing_turn(const Motion& motion, BoneIndex bone, int frame, const Vec3& turn) {
    const Dials posed = motion.author ? posed_dials(motion, {bone}, frame) : Dials();
    if (posed.empty()) return {};
    const TurnAxes& axes = motion.author->program.bases[bone].axes;
    const Vec3 parts(turn.dot(axes.pitch), turn.dot(axes.yaw), turn.dot(axes.roll));
    int axis = 0;
    const double largest = parts.cwiseAbs().maxCoeff(&axis);
    Dials mended = posed;
    mended[0].angles[axis] += std::copysign(turn.squaredNorm() / largest, parts[axis]);
    return advice_for(motion, posed, mended, frame).words;
}

Advice passing_angles(const Motion& motion, const std::vector<BoneIndex>& bones, int frame,
                      const std::function<bool(const PoseView&)>& passes) {
    Pose pose = motion.clip.pose({frame});
    const auto passes_with = [&](const Dials& dials) {
        for (const Dial& dial : dials)
            pose[dial.bone].rotation =
                turn_of(motion.author->program.bases[dial.bone].axes, dial.angles) * dial.under;
        return passes(PoseView(motion.skeleton(), pose));
    };
    const Dials posed = posed_dials(motion, bones, frame);
    if (const auto found = eased(posed, passes_with)) return advice_for(motion, posed, *found, frame);
    const Dials baked = baked_dials(motion, bones, frame);
    const auto found = eased(baked, passes_with);
    if (!found) return {bones.front(), "turn it less"};
    Advice advice = advice_for(motion, baked, *found, frame);
    advice.words = "ease the target, layer or source that turns it: " + advice.words;
    return advice;
}

}  // namespace animspec::lint
