#include <algorithm>
#include <cmath>
#include <map>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kLargestTurnDeg = 130;
/// A bent joint has flipped when it points this far another way while its limb has hardly swung.
constexpr double kFlipDeg = 90;

/// For each bone that turns fast at all, how far it turns on the way to each frame.
using FastTurns = std::map<BoneIndex, std::vector<double>>;

void note_turn(const Motion& motion, FastTurns& turns, BoneIndex bone, int frame, double angle_deg) {
    std::vector<double>& sizes = turns[bone];
    sizes.resize(motion.clip.frame_count());
    sizes[frame] = std::max(sizes[frame], angle_deg);
}

void add_baked_turns(const Motion& motion, FastTurns& turns) {
    const double least_cosine = std::cos(radians(kLargestTurnDeg / 2));
    const Clip& clip = motion.clip;
    for (BoneIndex bone = 0; bone < clip.bone_count(); ++bone) {
        if (!clip.may_vary(bone, Channel::Rotation)) continue;
        for (int frame = 1; frame <= clip.last_frame(); ++frame) {
            const Quat from = clip.local(bone, {frame - 1}).rotation;
            const Quat to = clip.local(bone, {frame, true}).rotation;
            if (std::abs(from.dot(to)) < least_cosine)
                note_turn(motion, turns, bone, frame, degrees(angle_between(from, to)));
        }
    }
}

/// Three quarters of a turn in one frame is baked as a quarter the other way, so only the keys show it.
void add_keyed_turns(const Motion& motion, FastTurns& turns) {
    for (const BoneCurve& curve : motion.author->program.curves) {
        const auto& keys = curve.keys.keys();
        for (std::size_t k = 1; k < keys.size(); ++k) {
            const int span = keys[k].frame - keys[k - 1].frame;
            if (span == 0 || keys[k - 1].curve.easing == Easing::Constant || keys[k].frame < 1 ||
                keys[k].frame > motion.clip.last_frame())
                continue;
            const double each_frame =
                degrees((Vec3(keys[k].value.data()) - Vec3(keys[k - 1].value.data())).cwiseAbs().maxCoeff()) /
                span;
            if (each_frame > kLargestTurnDeg) note_turn(motion, turns, curve.bone, keys[k].frame, each_frame);
        }
    }
}

/// Only a pole can flip a joint: without one, the solver keeps the way that it points.
void check_flips(Motion& motion, const Chain& chain) {
    std::vector<double> flips(motion.clip.frame_count());
    PoseView pose(motion.skeleton(), motion.clip);
    Vec3 last_line = Vec3::Zero();
    Vec3 last_point = Vec3::Zero();
    for (int frame = 0; frame <= motion.clip.last_frame(); ++frame) {
        pose.go_to({frame});
        const TwoBones limb = chain.limb.in_world(pose);
        const Vec3 line = direction_or(limb.tip - limb.root, Vec3::Zero());
        const Vec3 point = across((limb.joint - limb.root).normalized(), line);
        const bool comparable = std::min(point.norm(), last_point.norm()) > 0.2 &&
                                line.dot(last_line) > 0.7 && !motion.clip.snaps_at(frame);
        if (comparable && point.dot(last_point) < 0) flips[frame] = degrees(angle_between(point, last_point));
        last_line = line;
        last_point = point;
    }
    const std::optional<Excess> excess = worst_excess(flips, kFlipDeg);
    if (!excess) return;
    Diagnostic& finding = motion.report(Code::PosePop, chain.limb.lower, *excess, "degrees", "flips",
                                        " around its limb in one frame");
    finding.origin = chain.pole->origin_at(excess->worst_frame);
    finding.help = "move its pole more slowly, and keep the pole away from the line of the limb";
}

}  // namespace

void check_pops(Motion& motion) {
    FastTurns turns;
    add_baked_turns(motion, turns);
    if (motion.author) add_keyed_turns(motion, turns);
    for (const auto& [bone, sizes] : turns) {
        const std::optional<Excess> excess = worst_excess(sizes, kLargestTurnDeg);
        if (!excess) continue;
        motion.measure("pose_pop_deg", excess->size);
        Diagnostic& finding =
            motion.report(Code::PosePop, bone, *excess, "degrees", "turns", " in one frame");
        finding.origin = cause_of_turn(motion, bone, excess->worst_frame);
        if (motion.author)
            finding.help = "give the turn more frames, or use the \"constant\" curve for a snap";
    }
    if (!motion.author) return;
    for (const Driver& driver : motion.author->program.rigging.drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain != nullptr && chain->limb.lower != kNoBone && chain->pole &&
            !turns.contains(chain->limb.upper))
            check_flips(motion, *chain);
    }
}

}  // namespace animspec::lint
