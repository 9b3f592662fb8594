#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "lint/advice.hpp"
#include "lint/motion.hpp"
#include "motion/avoid/detour.hpp"

namespace animspec::lint {
namespace {

/// What an eye catches of each depth: all of one that lasts a tenth of a second, and half of a briefer one.
std::vector<double> noticed(const std::vector<double>& depths, double fps) {
    const auto each_way = static_cast<std::ptrdiff_t>(std::clamp(0.05 * fps, 0.0, 50.0));
    std::vector<double> seen;
    for (std::ptrdiff_t i = 0; i < std::ssize(depths); ++i) {
        const double lasting =
            *std::min_element(depths.begin() + std::max<std::ptrdiff_t>(i - each_way, 0),
                              depths.begin() + std::min(i + each_way + 1, std::ssize(depths)));
        seen.push_back(std::max(lasting, depths[i] / 2));
    }
    return seen;
}

/// As a pose would state a bone.
std::string entry_for(const Motion& motion, BoneIndex bone, const Pose& pose) {
    const Program& program = motion.author->program;
    const Vec3 angles = angles_of(program.bases[bone].axes,
                                  pose[bone].rotation * program.neutral().pose[bone].rotation.conjugate());
    const Vec3 written = as_written(motion, bone, angles);
    std::vector<std::string> numbers;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::round(written[axis]) != 0)
            numbers.push_back(in_quotes(kAngleNames[axis]) + ": " + format_number(written[axis], 0));
    }
    return pose_entry(motion, bone, numbers);
}

std::string help_for_overlap(const Motion& motion, const Volume& mover, int frame) {
    if (!motion.author) return {};
    const Program& program = motion.author->program;
    const Avoider avoider(motion.body, motion.volumes(), is_of_a_leg(mover.region), mover.limb);
    const bool may_ask = !motion.author->spec.ik_hints.avoids_body.value_or(false);
    std::string advice = may_ask ? R"(add "ik_hints": {"body": "avoid"})"
                                 : "avoidance found no smooth way round: give the limb more room";
    if (program.plays_a_source || program.rigging.driver_of(motion.skeleton(), avoider.limb)) return advice;
    const Pose posed = motion.clip.pose({frame});
    const Pose clear = cleared_pose(avoider, posed);
    std::vector<std::string> entries;
    for (const BoneIndex bone : {avoider.limb.upper, avoider.limb.lower, avoider.limb.end}) {
        if (bone != kNoBone && angle_between(posed[bone].rotation, clear[bone].rotation) > radians(1))
            entries.push_back(entry_for(motion, bone, clear));
    }
    if (entries.empty()) return advice;
    return advice + "; or at frame " + std::to_string(frame) + ", pose " + join(entries, ", ");
}

struct Intrusion {
    const PartPair* pair = nullptr;
    Excess excess;
    double badness = 0;
};

/// The help that was last worked out. That takes a search, and serves a limb's gear too if that is in at the
/// same frame.
struct LastHelp {
    const Limb* limb = nullptr;
    int frame = 0;
    std::string text;
};

void report_intrusion(Motion& motion, const Intrusion& intrusion, LastHelp& last) {
    const Volume& mover = motion.volumes().parts[intrusion.pair->mover];
    const Volume& solid = motion.volumes().parts[intrusion.pair->solid];
    Diagnostic& finding = motion.report(Code::SelfPenetration, mover.bone, intrusion.excess, "mm", "goes",
                                        " into " + motion.label(solid.bone));
    finding.fact->other_bone = motion.skeleton().label(solid.bone);
    const int frame = intrusion.excess.worst_frame;
    const Limb& limb =
        is_of_a_leg(mover.region) ? motion.body.legs[mover.limb] : motion.body.arms[mover.limb];
    finding.origin = cause_of_limb(motion, limb, mover.bone, frame);
    if (last.limb != &limb || last.frame < finding.fact->first_frame || last.frame > finding.fact->last_frame)
        last = {&limb, frame, help_for_overlap(motion, mover, frame)};
    finding.help = last.text;
}

}  // namespace

void check_self_penetration(Motion& motion) {
    const Volumes& volumes = motion.volumes();
    // Two limbs are looked at one way round, but for what a hand holds.
    const auto is_wanted = [&volumes](const PartPair& pair) {
        const Volume& mover = volumes.parts[pair.mover];
        const Volume& solid = volumes.parts[pair.solid];
        const bool are_alike = solid.limb >= 0 && is_of_a_leg(mover.region) == is_of_a_leg(solid.region);
        return !are_alike || mover.region == Region::Held ||
               std::pair(mover.region, mover.limb) > std::pair(solid.region, solid.limb);
    };
    std::vector<Moment> frames = motion.clip.frames();
    if (motion.author && motion.author->program.limp_after)
        frames.resize(*motion.author->program.limp_after + 1);
    std::map<std::tuple<bool, int, bool>, Intrusion> worst;  // For each limb, and for what it holds.
    motion.measure("self_penetration_mm", 0);
    for (const Overlap& overlap : find_overlaps(motion.body, volumes, motion.clip, frames, is_wanted)) {
        motion.measure("self_penetration_mm", 1000 * std::ranges::max(overlap.depths));
        const double limit =
            motion.limit(Code::SelfPenetration,
                         1000 * visible_depth(motion.body, volumes, *overlap.pair) / motion.body.scale());
        if (std::ranges::max(overlap.depths) <= limit) continue;
        const double badness = std::ranges::max(noticed(overlap.depths, motion.clip.fps)) / limit;
        const Volume& mover = volumes.parts[overlap.pair->mover];
        if (badness <= 1) continue;
        Intrusion& known = worst[{is_of_a_leg(mover.region), mover.limb, mover.region == Region::Held}];
        if (badness < known.badness) continue;
        known = {overlap.pair, worst_excess(overlap.depths, limit).value(), badness};
        known.excess.size *= 1000;
    }
    LastHelp last;
    for (const auto& entry : worst) report_intrusion(motion, entry.second, last);
}

}  // namespace animspec::lint
