// The stages that play sources: the one that a clip starts from, and its overlays.
#include <algorithm>
#include <cmath>

#include "motion/stages.hpp"

namespace animspec {
namespace {

/// The instant before a frame, in frames. It is before the hold key of any snap that is on that frame.
constexpr double kInstant = 0.02;

/// Whether the way to `frame` has much more motion in its last instant than its length explains.
bool jumps(const Pose& previous, const Pose& before, const Pose& frame) {
    for (std::size_t bone = 0; bone < frame.size(); ++bone) {
        const auto gap = [bone](const Pose& a, const Pose& b) {
            return angle_between(a[bone].rotation, b[bone].rotation) +
                   (a[bone].scale - b[bone].scale).norm() +
                   (a[bone].translation - b[bone].translation).norm() / (1 + a[bone].translation.norm());
        };
        if (gap(before, frame) > 1e-3 + 0.5 * gap(previous, before)) return true;
    }
    return false;
}

/// Frames of the source for each frame of the clip. A loop that takes its length from the source fits it
/// exactly.
double rate_of(const Program& program, const Source& source) {
    const bool nearly_fits =
        program.loop && !source.fills_any_length && std::abs(source.length - program.last_frame) <= 0.5;
    return nearly_fits ? source.length / program.last_frame : 1;
}

Clip play_source(const Program& program, const Source& source) {
    const double rate = rate_of(program, source);
    std::vector<Tick> ticks;
    for (int frame = 0; frame <= program.last_frame; ++frame) {
        const bool looks_before = source.may_snap && frame > 0;
        if (looks_before) ticks.push_back({rate * (frame - kInstant), rate * (1 - kInstant), {frame, true}});
        ticks.push_back({rate * frame, rate * (looks_before ? kInstant : std::min(frame, 1)), {frame}});
    }
    std::vector<SourceFrame> frames =
        source.play(ticks, source.loops || (program.loop && !source.fills_any_length));

    Clip clip{program.fps, program.loop};
    std::array<Vec3, 2> travelled{Vec3::Zero(), Vec3::Zero()};
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        Pose& pose = frames[i].pose;
        for (std::size_t k = 0; k < travelled.size(); ++k) {
            travelled[k] += frames[i].steps[k];
            if (program.carriers[k] != kNoBone) pose[program.carriers[k]].translation += travelled[k];
        }
        if (ticks[i].moment.before_snap) continue;
        if (i > 0 && source.may_snap && jumps(clip.poses.back(), frames[i - 1].pose, pose))
            clip.snaps.push_back({ticks[i].moment.frame, std::move(frames[i - 1].pose)});
        clip.poses.push_back(std::move(pose));
    }
    return clip;
}

/// The frames at which any keyed value jumps, in no order.
std::vector<int> keyed_jumps(const Program& program) {
    std::vector<int> frames;
    for (const BoneCurve& curve : program.curves) curve.keys.add_jumps(frames);
    for (const Target* target : program.rigging.targets()) {
        target->controls.add_jumps(frames);
        target->rotation.add_jumps(frames);
        for (const Target::Path& path : target->paths) {
            path.points.add_jumps(frames);
            path.share.add_jumps(frames);
        }
    }
    for (const Driver& driver : program.rigging.drivers) {
        if (const auto* chain = std::get_if<Chain>(&driver)) chain->blend.add_jumps(frames);
    }
    for (const Overlay& overlay : program.overlays) overlay.weight.add_jumps(frames);
    return frames;
}

void lay_over(const Overlay& overlay, const Pose& played, const Pose& reference, double weight, Pose& pose) {
    for (const BoneIndex bone : overlay.bones) {
        if (overlay.replaces) {
            pose[bone] = blend(pose[bone], played[bone], std::clamp(weight, 0.0, 1.0));
            continue;
        }
        const Quat turn = played[bone].rotation * reference[bone].rotation.conjugate();
        pose[bone].rotation = from_rotation_vector(weight * rotation_vector(turn)) * pose[bone].rotation;
        pose[bone].translation += weight * (played[bone].translation - reference[bone].translation);
        pose[bone].scale += weight * (played[bone].scale - reference[bone].scale);
    }
}

}  // namespace

Clip starting_clip(const Program& program, const std::vector<Clip>& overlays) {
    Clip clip = program.source ? play_source(program, *program.source)
                               : Clip{program.fps, program.loop,
                                      std::vector<Pose>(program.last_frame + 1, program.neutral().pose)};
    std::vector<int> frames = keyed_jumps(program);
    for (const Clip& overlay : overlays) {
        for (const Snap& snap : overlay.snaps) frames.push_back(snap.frame);
    }
    std::sort(frames.begin(), frames.end());
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    std::erase_if(frames, [&clip](int frame) {
        return frame <= 0 || frame > clip.last_frame() || clip.snaps_at(frame);
    });
    for (const int frame : frames) clip.snaps.push_back({frame, clip.poses[frame]});
    std::sort(clip.snaps.begin(), clip.snaps.end(),
              [](const Snap& a, const Snap& b) { return a.frame < b.frame; });
    return clip;
}

std::vector<Clip> play_overlays(const Program& program) {
    std::vector<Clip> played;
    played.reserve(program.overlays.size());
    for (const Overlay& overlay : program.overlays) played.push_back(play_source(program, overlay.source));
    return played;
}

void apply_overlays(const Program& program, const std::vector<Clip>& played, Clip& clip) {
    for (std::size_t i = 0; i < played.size(); ++i) {
        const Overlay& overlay = program.overlays[i];
        const Pose& reference = overlay.from_first_frame ? played[i].poses.front()
                                                         : program.rig->neutral(overlay.source.neutral).pose;
        for (const Moment moment : clip.moments()) {
            const Pose& pose =
                played[i].at({moment.frame, moment.before_snap && played[i].snaps_at(moment.frame)});
            lay_over(overlay, pose, reference, overlay.weight.at(moment)[0], clip.at(moment));
        }
    }
}

}  // namespace animspec
