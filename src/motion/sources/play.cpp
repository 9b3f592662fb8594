// The passes that play sources: the one that a clip starts from, and its overlays.
#include <algorithm>
#include <cmath>

#include "motion/passes.hpp"
#include "motion/sources/sources.hpp"
#include "motion/travel/loop.hpp"
#include "motion/travel/trace.hpp"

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

bool jumps(const MorphOffsets& previous, const MorphOffsets& before, const MorphOffsets& frame) {
    const auto at = [](const MorphOffsets& face, std::size_t morph) {
        return morph < face.size() ? face[morph] : 0;
    };
    for (std::size_t morph = 0; morph < std::max(before.size(), frame.size()); ++morph) {
        if (std::abs(at(frame, morph) - at(before, morph)) >
            1e-3 + 0.5 * std::abs(at(before, morph) - at(previous, morph)))
            return true;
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

/// The nearest frame to an event. In a loop, the last frame is the first again.
int frame_of(const Program& program, double time) {
    const int frame = std::clamp(static_cast<int>(std::floor(time + 0.5 + 1e-4)), 0, program.last_frame);
    return program.loop ? frame % program.last_frame : frame;
}

/// Keys each morph that any of the frames moves.
void key_face(const std::vector<Tick>& ticks, const std::vector<SourceFrame>& frames, Clip& clip) {
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        if (ticks[i].moment.before_snap && !clip.snaps_at(ticks[i].moment.frame)) continue;
        for (int morph = 0; morph < std::ssize(frames[i].face); ++morph) {
            if (frames[i].face[morph] != 0)
                clip.set_morph_offset(morph, ticks[i].moment, frames[i].face[morph]);
        }
    }
}

std::vector<Tick> ticks_of(const Program& program, const Source& source, double rate) {
    std::vector<Tick> ticks;
    for (int frame = 0; frame <= program.last_frame; ++frame) {
        const bool looks_before = source.may_snap && frame > 0;
        if (looks_before) ticks.push_back({rate * (frame - kInstant), rate * (1 - kInstant), {frame, true}});
        ticks.push_back({rate * frame, rate * (looks_before ? kInstant : std::min(frame, 1)), {frame}});
    }
    return ticks;
}

Take play_source(const Program& program, const Source& source) {
    const double rate = rate_of(program, source);
    std::vector<Tick> ticks = ticks_of(program, source, rate);
    // A length that is rounded down to whole frames loses no event.
    const double left = source.length - rate * program.last_frame;
    const bool is_cut_short = left > kTimeRounding && left < 0.5;
    if (is_cut_short) ticks.push_back({source.length, left, {program.last_frame}});
    std::vector<SourceFrame> frames =
        source.play(ticks, source.loops || (program.loop && !source.fills_any_length));

    Take take{Clip(frames[0].pose, program.last_frame, program.fps, program.loop)};
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        for (const Cue& cue : frames[i].cues)
            take.events.push_back({frame_of(program, (ticks[i].time - cue.ago) / rate), cue.name});
    }
    if (is_cut_short) ticks.pop_back();
    Place place = source.start;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        place = place * frames[i].step;
        Pose& pose = frames[i].pose;
        pose = moved_rigidly(*program.body, source.carrier, place, std::move(pose));
        if (ticks[i].moment.before_snap) continue;
        const int frame = ticks[i].moment.frame;
        if (i > 0 && source.may_snap &&
            (jumps(frames[i - 2].pose, frames[i - 1].pose, pose) ||
             jumps(frames[i - 2].face, frames[i - 1].face, frames[i].face))) {
            take.clip.add_snap(frame);
            take.clip.set_pose({frame, true}, frames[i - 1].pose);
        }
        take.clip.set_pose({frame}, pose);
    }
    key_face(ticks, frames, take.clip);
    return take;
}

Transform laid_over(const Overlay& overlay, const Transform& played, const Transform& reference,
                    double weight, const Transform& under) {
    if (overlay.replaces) return blend(under, played, std::clamp(weight, 0.0, 1.0));
    const Quat turn = played.rotation * reference.rotation.conjugate();
    return {from_rotation_vector(weight * rotation_vector(turn)) * under.rotation,
            under.translation + weight * (played.translation - reference.translation),
            under.scale + weight * (played.scale - reference.scale)};
}

/// It changes only the morphs that it moves itself, so that a line of speech leaves the eyes blinking.
void lay_face_over(const Overlay& overlay, const Clip& played, Clip& clip) {
    const std::vector<Moment> moments = clip.moments();
    for (const int morph : played.morphs()) {
        const double reference = overlay.from_first_frame ? played.morph_offset(morph, {0}) : 0;
        for (const Moment moment : moments) {
            const double weight = overlay.weight.at(moment)[0];
            const double under = clip.morph_offset(morph, moment);
            const double over = played.morph_offset(morph, moment);
            clip.set_morph_offset(morph, moment,
                                  overlay.replaces ? std::lerp(under, over, std::clamp(weight, 0.0, 1.0))
                                                   : under + weight * (over - reference));
        }
    }
}

void apply_overlay(const Program& program, const Overlay& overlay, Take& take) {
    const Take played = play_source(program, overlay.source);
    Clip& clip = take.clip;
    clip.add_snaps(played.clip.snaps());
    clip.add_snaps(overlay.weight.jumps());
    const Pose reference =
        overlay.from_first_frame ? played.clip.pose({0}) : program.body->neutral(overlay.source.neutral).pose;
    for (const Moment moment : clip.moments()) {
        const double weight = overlay.weight.at(moment)[0];
        for (const BoneIndex bone : overlay.bones)
            clip.set_local(bone, moment,
                           laid_over(overlay, played.clip.local(bone, moment), reference[bone], weight,
                                     clip.local(bone, moment)));
    }
    if (overlay.has_face) lay_face_over(overlay, played.clip, clip);
    // The feet are seldom an overlay's.
    for (const Event& event : played.events) {
        if (overlay.weight.at({event.frame})[0] > 0 && !event.name.starts_with(kFootstep))
            take.events.push_back(event);
    }
}

}  // namespace

Pass source_pass(Binder& binder) {
    if (!binder.source) return {};
    const bool keeps_unposed =
        !binder.body.twist_bones.empty() || binder.spec.ik_hints.ground_contact() || binder.spec.contacts;
    return [source = *binder.source, keeps_unposed](const Program& program, Baked& baked) {
        Take& take = baked;
        take = play_source(program, source);
        if (source.carrier != kNoBone) take.trajectory = trace(*program.body, take.clip);
        if (program.loop) close_small_gap(*program.body, take);
        if (keeps_unposed) baked.unposed = take.clip;
    };
}

Pass overlays_pass(Binder& binder) {
    if (binder.overlays.empty()) return {};
    return [overlays = binder.overlays](const Program& program, Take& take) {
        for (const Overlay& overlay : overlays) apply_overlay(program, overlay, take);
    };
}

}  // namespace animspec
