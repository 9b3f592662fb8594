#include <algorithm>

#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kSeamTurnDeg = 1;
/// A file's loop was closed by eye.
constexpr double kSeamTurnOfFileDeg = 2;
constexpr double kSeamShiftMm = 5;
/// A change of speed at the seam stands out when it is this many times any other, and no small one.
constexpr double kJoltRatio = 4;
constexpr double kSmallestJolt = radians(90);  ///< In a second.
/// A move counts as the turn of an arm this long that moves its tip as far.
constexpr double kLeverMm = 500;

/// Travel and heading need not come back, in whichever bones have them.
bool may_travel(const Motion& motion, BoneIndex bone) {
    return (!motion.author || motion.author->program.keeps_travel || motion.take.trajectory.is_planned) &&
           motion.skeleton().carries(bone, motion.body.centre());
}

/// How far the trajectory itself raises a bone beside its parent.
double climb_of(const Motion& motion, BoneIndex bone, Moment start, Moment end) {
    const Trajectory& trajectory = motion.take.trajectory;
    if (bone != trajectory.carrier) return 0;
    return trajectory.places[end.frame].shift.y() - trajectory.places[start.frame].shift.y();
}

/// The turn and the move, in world metres, from one local transform of a bone to another.
struct BoneChange {
    Vec3 turn;
    Vec3 move;
};

BoneChange change_of(const Motion& motion, BoneIndex bone, Moment start, Moment end) {
    const Transform from = motion.clip.local(bone, start);
    const Transform to = motion.clip.local(bone, end);
    const BoneIndex parent = motion.skeleton().parent(bone);
    const WorldTransform above =
        parent == kNoBone ? WorldTransform{} : motion.skeleton().rest_world()[parent];
    BoneChange change{above.rotation * rotation_vector(to.rotation * from.rotation.conjugate()),
                      above.linear * (to.translation - from.translation)};
    if (!may_travel(motion, bone)) return change;
    const Quat turn = from_rotation_vector(change.turn);
    return {rotation_vector(turn_about(CharacterSpace::up(), -heading_of(turn)) * turn),
            (change.move.y() - climb_of(motion, bone, start, end)) * CharacterSpace::up()};
}

struct Worst {
    BoneIndex bone = kNoBone;
    double size = 0;

    void consider(BoneIndex other, double other_size) {
        if (other_size > size) *this = {other, other_size};
    }
};

void report_seam(Motion& motion, const Worst& worst, const std::string& unit, const std::string& verb,
                 const std::string& help) {
    const int last = motion.clip.last_frame();
    Diagnostic& finding = motion.report(Code::LoopSeam, worst.bone, {{last, last}, last, worst.size}, unit,
                                        verb, " across the loop's seam");
    finding.origin = cause_of_turn(motion, worst.bone, last);
    if (motion.author) finding.help = help;
}

bool check_seam_pose(Motion& motion, const std::vector<BoneIndex>& bones) {
    const Clip& clip = motion.clip;
    const Moment end{clip.last_frame(), motion.author.has_value()};
    Worst turn;
    Worst move;
    for (const BoneIndex bone : bones) {
        const BoneChange change = change_of(motion, bone, end, {0});
        // Many files leave out the closing frame, so that their seam is one more ordinary step.
        const BoneChange step = motion.author ? BoneChange{Vec3::Zero(), Vec3::Zero()}
                                              : change_of(motion, bone, {clip.last_frame() - 1}, end);
        const BoneChange next = motion.author ? step : change_of(motion, bone, {0}, {1});
        if (change.turn.norm() > 1.5 * std::max(step.turn.norm(), next.turn.norm()))
            turn.consider(bone, degrees(change.turn.norm()));
        if (change.move.norm() > 1.5 * std::max(step.move.norm(), next.move.norm()))
            move.consider(bone, 1000 * change.move.norm());
    }
    motion.measure("loop_seam_deg", turn.size);
    const std::string help =
        "end on the first pose, or leave the last frame unkeyed so that the loop leads back by itself";
    const bool moves = move.size > 1000 * motion.limit(Code::LoopSeam, kSeamShiftMm);
    const bool turns = turn.size > (motion.author ? kSeamTurnDeg : kSeamTurnOfFileDeg);
    if (moves || turns) report_seam(motion, moves ? move : turn, moves ? "mm" : "degrees", "jumps", help);
    return !moves && !turns;
}

/// A file's clip is judged by its bones alone.
void check_seam_face(Motion& motion) {
    constexpr double kSeamWeight = 0.05;
    const int last = motion.clip.last_frame();
    for (const int morph : motion.clip.morphs()) {
        const double gap =
            std::abs(motion.clip.morph_offset(morph, {last, true}) - motion.clip.morph_offset(morph, {0}));
        if (gap <= kSeamWeight) continue;
        motion.diagnostics.add(Code::LoopSeam, motion.author->spec.origin / "loop",
                               "the morph " + in_quotes(motion.body.morphs()[morph].name) + " jumps by " +
                                   format_number(gap, 2) + " across the loop's seam",
                               "end on its first weight, or leave the last frame unkeyed");
        return;
    }
}

/// The largest change of any bone's speed at a frame, in radians a second.
Worst jolt_at(const Motion& motion, const std::vector<BoneIndex>& bones, int frame) {
    const Clip& clip = motion.clip;
    const int arrival = frame == 0 ? clip.last_frame() : frame;
    Worst jolt;
    for (const BoneIndex bone : bones) {
        const BoneChange in = change_of(motion, bone, {arrival - 1}, {arrival, true});
        const BoneChange out = change_of(motion, bone, {frame}, {frame + 1, true});
        jolt.consider(bone, clip.fps * std::max((out.turn - in.turn).norm(),
                                                (out.move - in.move).norm() / motion.metres(kLeverMm)));
    }
    return jolt;
}

/// However gently the body rises over a planted foot, its knee arrives at straight with speed and turns back.
bool straightens_over_planted_foot(const Motion& motion, std::size_t leg) {
    constexpr double kStraight = radians(5);
    constexpr double kPlantedMm = 1;
    const Limb& limb = motion.body.legs[leg];
    if (limb.lower == kNoBone) return false;
    const std::vector<SolePoints>& soles = motion.soles[leg];
    const auto stays = [&](int frame) {
        return (soles[frame].points[0] - soles[0].points[0]).norm() < motion.metres(kPlantedMm);
    };
    return stays(1) && stays(motion.clip.last_frame() - 1) &&
           std::abs(limb.in_world(PoseView(motion.skeleton(), motion.clip, {0})).flexion()) < kStraight;
}

std::vector<BoneIndex> without_straightening_legs(const Motion& motion, std::vector<BoneIndex> bones) {
    for (std::size_t leg = 0; leg < motion.body.legs.size(); ++leg) {
        if (!straightens_over_planted_foot(motion, leg)) continue;
        const Limb& limb = motion.body.legs[leg];
        for (const BoneIndex bone : {limb.upper, limb.lower, limb.end}) std::erase(bones, bone);
    }
    return bones;
}

void check_seam_speed(Motion& motion, const std::vector<BoneIndex>& bones) {
    if (motion.clip.last_frame() < 4) return;
    Worst seam = jolt_at(motion, without_straightening_legs(motion, bones), 0);
    if (seam.size < kSmallestJolt) return;
    for (int frame = 1; frame < motion.clip.last_frame(); ++frame) {
        if (seam.size <= kJoltRatio * jolt_at(motion, bones, frame).size) return;
    }
    seam.size = degrees(seam.size);
    report_seam(motion, seam, "degrees a second", "changes speed by",
                "give the first and last phases the \"smooth\" or \"ease_in_out\" curve");
}

}  // namespace

void check_loop_seam(Motion& motion) {
    const Clip& clip = motion.clip;
    if (!clip.loop) return;
    // A snap that the spec asks for, with a constant curve, is no fault.
    const bool snaps = clip.snaps_at(clip.last_frame());
    if (snaps && motion.author && !motion.author->baked.seam_was_open) return;
    if (motion.author) check_seam_face(motion);
    const ChannelSet moving = moving_channels(motion.skeleton(), clip);
    std::vector<BoneIndex> bones;
    for (BoneIndex bone = 0; bone < motion.skeleton().size(); ++bone) {
        // A prop stands beside the skeleton, and travels with whichever hand has it.
        const Skeleton& skeleton = motion.skeleton();
        const bool is_prop =
            !skeleton.is_posable(bone) && skeleton.parent(bone) == kNoBone && skeleton.children(bone).empty();
        if (moving.has_any(bone) && !is_prop) bones.push_back(bone);
    }
    if (check_seam_pose(motion, bones) && !snaps) check_seam_speed(motion, bones);
}

}  // namespace animspec::lint
