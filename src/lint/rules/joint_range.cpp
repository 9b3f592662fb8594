// The part of `joint-limit` that covers every joint. The bend of knees and elbows is in joint_limit.cpp.
#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "lint/advice.hpp"

namespace animspec::lint {
namespace {

constexpr double kRangeSlackDeg = 0.5;
/// Animators exaggerate, and have seen the result.
constexpr double kFinishedSlackDeg = 30;

Part part_of(const Body& body, const JointRange& joint) {
    return body.roles[joint.bone].value_or(Role{}).part;
}

bool is_knee_or_elbow(const Body& body, const JointRange& joint) {
    const Part part = part_of(body, joint);
    return part == Part::LowerArm || part == Part::LowerLeg;
}

double degrees_beyond(const JointRange& joint, bool ignores_bend, const Vec3& angles, const Vec3& used) {
    Vec3 beyond = angles - joint.within(angles, used);
    if (ignores_bend) beyond.x() = 0;
    return degrees(beyond.norm());
}

/// Every bone whose turn counts toward a joint's range.
std::vector<BoneIndex> bones_sharing(const Body& body, const JointRange& joint) {
    const JointRange* first = &joint;
    while (first->shares_with >= 0) first = &body.ranges[first->shares_with];
    std::vector<BoneIndex> bones;
    for (BoneIndex bone = joint.bone; bone != first->base; bone = body.skeleton().parent(bone))
        bones.push_back(bone);
    return bones;
}

/// A file or a source turns it, and the spec adds nothing to that.
bool is_only_played(const Motion& motion, const JointRange& joint) {
    if (!motion.author) return true;
    const Program& program = motion.author->program;
    return program.plays_a_source &&
           std::ranges::none_of(bones_sharing(motion.body, joint), [&](BoneIndex bone) {
               return std::ranges::count(program.curves, bone, &BoneCurve::bone) > 0 ||
                      std::ranges::count(program.waves, bone, &Wave::bone) > 0;
           });
}

/// In the angles that a pose would state.
std::string range_in_words(const Motion& motion, const JointRange& joint) {
    const Neutral& neutral = motion.author ? motion.author->program.neutral() : motion.body.standing;
    const TurnAxes axes = motion.author
                              ? motion.author->program.bases[joint.bone].axes
                              : neutral.world[motion.skeleton().parent(joint.bone)].rotation.conjugate() *
                                    neutral.axes[joint.bone];
    const AngleLimits limits = range_about(motion.body, joint, neutral.pose, axes);
    const Vec3 low = as_written(motion, joint.bone, limits.low);
    const Vec3 high = as_written(motion, joint.bone, limits.high);
    std::vector<std::string> parts;
    parts.reserve(3);
    for (int axis = 0; axis < 3; ++axis) {
        parts.push_back(std::string(kAngleNames[axis]) + " " +
                        format_number(std::min(low[axis], high[axis]), 0) + " to " +
                        format_number(std::max(low[axis], high[axis]), 0));
    }
    return join(parts, ", ");
}

void report_range(Motion& motion, const JointRange& joint, const Excess& excess) {
    const Body& body = motion.body;
    Diagnostic& finding = motion.report(
        Code::JointLimit, joint.bone, excess, "degrees", "turns",
        " beyond the range of the " + std::string(joint.name) + " (" + range_in_words(motion, joint) + ")");
    if (!motion.author) return;
    const Advice advice =
        passing_angles(motion, bones_sharing(body, joint), excess.worst_frame, [&](const PoseView& pose) {
            return degrees_beyond(joint, is_knee_or_elbow(body, joint), joint.angles_in(pose),
                                  range_used(body, joint, pose)) < 1e-6;
        });
    finding.origin = cause_of_turn(motion, advice.bone, excess.worst_frame);
    finding.help = advice.words;
}

/// At each frame. A joint that is well inside its range is not measured again until it has turned a little.
std::vector<double> degrees_beyond_through_clip(const Motion& motion, const JointRange& joint,
                                                PoseView& pose) {
    constexpr double kWellInside = 1.4;
    const double least_cosine = std::cos(radians(4) / 2);
    const Clip& clip = motion.clip;
    std::vector<BoneIndex> movers = bones_sharing(motion.body, joint);
    std::erase_if(movers, [&clip](BoneIndex bone) { return !clip.may_vary(bone, Channel::Rotation); });
    const auto is_near = [&](int frame, int other) {
        return std::ranges::all_of(movers, [&](BoneIndex bone) {
            return std::abs(clip.local(bone, {frame}).rotation.dot(clip.local(bone, {other}).rotation)) >
                   least_cosine;
        });
    };
    const bool ignores_bend = is_knee_or_elbow(motion.body, joint);
    std::vector<double> beyond(clip.frame_count());
    for (int frame = 0; frame < clip.frame_count();) {
        pose.go_to({frame});
        const Vec3 angles = joint.angles_in(pose);
        const Vec3 used = range_used(motion.body, joint, pose);
        const int measured = frame++;
        if (degrees_beyond(joint, ignores_bend, kWellInside * angles, kWellInside * used) > 1e-6) {
            beyond[measured] = degrees_beyond(joint, ignores_bend, angles, used);
            continue;
        }
        if (movers.empty()) break;
        while (frame < clip.frame_count() && is_near(frame, measured)) ++frame;
    }
    return beyond;
}

}  // namespace

void check_joint_ranges(Motion& motion) {
    const Body& body = motion.body;
    std::set<int> faulty;
    PoseView pose(motion.skeleton(), motion.clip);
    for (int index = 0; index < std::ssize(body.ranges); ++index) {
        const JointRange& joint = body.ranges[index];
        // One warning is enough for a spine.
        if (faulty.contains(joint.shares_with)) {
            faulty.insert(index);
            continue;
        }
        const bool is_played = is_only_played(motion, joint);
        // Many rigs leave the upper arm's twist to the elbow, where it looks like a bend to the side.
        if (is_played && part_of(body, joint) == Part::LowerArm) continue;
        JointRange judged = joint;
        if (is_played && part_of(body, joint) == Part::Hand) judged.shares_with = -1;
        std::vector<double> beyond = degrees_beyond_through_clip(motion, judged, pose);
        // A ragdoll's joints give a little as it lands, and no pose could prevent that.
        std::replace_if(
            beyond.begin() + motion.last_acted_frame() + 1, beyond.end(),
            [](double size) { return size <= kFinishedSlackDeg; }, 0.0);
        const std::optional<Excess> excess =
            worst_excess(beyond, is_played ? kFinishedSlackDeg : kRangeSlackDeg);
        if (!excess) continue;
        faulty.insert(index);
        motion.measure("joint_limit_deg", excess->size);
        report_range(motion, judged, *excess);
    }
}

}  // namespace animspec::lint
