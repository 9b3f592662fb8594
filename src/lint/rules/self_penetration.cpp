#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "lint/advice.hpp"
#include "lint/carried.hpp"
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

const Limb& limb_of(const Body& body, const Volume& part) {
    return is_of_a_leg(part.region) ? body.legs[part.limb] : body.arms[part.limb];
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

Diagnostic& report_intrusion(Motion& motion, const Volumes& volumes, const Intrusion& intrusion) {
    const Volume& mover = volumes.parts[intrusion.pair->mover];
    const Volume& solid = volumes.parts[intrusion.pair->solid];
    Diagnostic& finding = motion.report(Code::SelfPenetration, mover.bone, intrusion.excess, "mm",
                                        goes_in_words(mover), " into " + motion.label(solid.bone));
    finding.fact->other_bone = motion.skeleton().label(solid.bone);
    finding.origin =
        cause_of_limb(motion, limb_of(motion.body, mover), mover.bone, intrusion.excess.worst_frame);
    return finding;
}

/// The worst that can be seen for each limb, and for what it holds.
std::vector<Intrusion> worst_intrusions(Motion& motion, const Volumes& volumes,
                                        const std::vector<Overlap>& overlaps) {
    std::map<std::tuple<bool, int, bool>, Intrusion> worst;
    for (const Overlap& overlap : overlaps) {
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
    return collect<Intrusion>(worst, [](const auto& entry) { return entry.second; });
}

void check_limbs(Motion& motion, const std::vector<Moment>& frames) {
    const Volumes& volumes = motion.volumes();
    // Two limbs are looked at one way round, but for what a hand holds.
    const auto is_wanted = [&volumes](const PartPair& pair) {
        const Volume& mover = volumes.parts[pair.mover];
        const Volume& solid = volumes.parts[pair.solid];
        const bool are_alike = solid.limb >= 0 && is_of_a_leg(mover.region) == is_of_a_leg(solid.region);
        return !are_alike || mover.region == Region::Held ||
               std::pair(mover.region, mover.limb) > std::pair(solid.region, solid.limb);
    };
    LastHelp last;
    for (const Intrusion& intrusion : worst_intrusions(
             motion, volumes, find_overlaps(motion.body, volumes, motion.clip, frames, is_wanted))) {
        Diagnostic& finding = report_intrusion(motion, volumes, intrusion);
        const Volume& mover = volumes.parts[intrusion.pair->mover];
        const Limb& limb = limb_of(motion.body, mover);
        const int frame = intrusion.excess.worst_frame;
        if (last.limb != &limb || last.frame < finding.fact->first_frame ||
            last.frame > finding.fact->last_frame)
            last = {&limb, frame, help_for_overlap(motion, mover, frame)};
        finding.help = last.text;
    }
}

/// It may be as deep as where it was taken from, as in a holster.
void check_carried(Motion& motion, const std::vector<Moment>& frames, const Carried& carried) {
    Volumes volumes{motion.body.volumes().parts};
    volumes.parts.push_back(carried.volume);
    pair_parts(motion.body, volumes);
    // The other hand may be there to help, or to take it over.
    std::vector<Overlap> overlaps =
        find_overlaps(motion.body, volumes, motion.clip, frames, [&volumes](const PartPair& pair) {
            return !volumes.parts[pair.mover].prop.empty() &&
                   volumes.parts[pair.solid].region != Region::Hand;
        });

    for (Overlap& overlap : overlaps) {
        const double excused = carried.was_taken() ? overlap.depths[carried.carry.first] : 0;
        for (int frame = 0; frame < std::ssize(frames); ++frame)
            overlap.depths[frame] =
                carried.holds_at(frame) ? std::max(overlap.depths[frame] - excused, 0.0) : 0;
    }
    for (const Intrusion& intrusion : worst_intrusions(motion, volumes, overlaps))
        report_intrusion(motion, volumes, intrusion).help =
            "carry it further from the body, or turn it with a \"rotation\"";
}

}  // namespace

void check_self_penetration(Motion& motion) {
    std::vector<Moment> frames = motion.clip.frames();
    frames.resize(motion.last_acted_frame() + 1);
    motion.measure("self_penetration_mm", 0);
    check_limbs(motion, frames);
    for (const Carried& carried : carried_props(motion)) check_carried(motion, frames, carried);
}

}  // namespace animspec::lint
