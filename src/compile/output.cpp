#include "compile/output.hpp"

#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "compile/keyed_channels.hpp"
#include "export/additive.hpp"
#include "export/coarsen.hpp"
#include "export/early_snaps.hpp"
#include "export/extras.hpp"
#include "export/morph_keys.hpp"
#include "export/reduce.hpp"

namespace animspec {
namespace {

OutgoingClip outgoing(const CompiledClip& clip, const CompileOptions& options) {
    OutgoingClip result{&clip, name_in_file(options.target, clip.spec)};
    if (clip.rig->hanging) result.on_nodes = clip.rig->to_nodes(clip.baked.clip);
    if (clip.program.additive)
        result.difference =
            difference_on(clip.rig->nodes().rest_pose(), result.reference(), clip.program, result.whole());
    return result;
}

/// A clip takes the place of any other of its name, so one of the two would be lost.
void check_outgoing_names(const OutgoingClips& clips, const CompileOptions& options) {
    std::set<std::string> names;
    if (options.rest_clip) names.insert(kRestClipName);
    for (const OutgoingClip& clip : clips) {
        const std::string name = name_in_game(options.target, clip.compiled->spec);
        if (names.insert(name).second) continue;
        throw Failure(Code::InvalidValue, "two clips would be called " + in_quotes(name),
                      name == kRestClipName
                          ? "--rest-clip adds a clip of that name: rename the spec's"
                          : "Godot drops a \"-loop\" from the end of a name: rename one of them");
    }
}

double tolerance_m(const BakeSpec& settings, const CompileOptions& options) {
    constexpr double kSeenAtMetres = 0.1;
    if (options.tolerance_mm) return *options.tolerance_mm / 1000;
    if (!settings.clean_curves) return 0;
    if (settings.tolerance) return *settings.tolerance * kSeenAtMetres;
    return options.default_tolerance_mm ? *options.default_tolerance_mm / 1000 : ReduceOptions{}.tolerance_m;
}

ReduceOptions reduction_of(const OutgoingClip& clip, const CompileOptions& options) {
    return {.tolerance_m = tolerance_m(clip.compiled->spec.rig_setup.bake, options),
            .optimize = options.optimize,
            // Older versions of makeClipAdditive do not turn a spline's tangents.
            .allow_splines = options.target == Engine::Three && !clip.difference};
}

/// Every `step`th frame and the last, as a clip of a lower frame rate.
Clip thinned(const Clip& clip, int step) {
    Clip fewer(clip.pose({0}), (clip.last_frame() + step - 1) / step, clip.fps / step, clip.loop);
    for (const int frame : clip.snaps()) {
        if (frame % step == 0) fewer.add_snap(frame / step);
    }
    const std::vector<int> morphs = clip.morphs();
    for (const Moment moment : fewer.moments()) {
        const Moment kept{std::min(moment.frame * step, clip.last_frame()), moment.before_snap};
        fewer.set_pose(moment, clip.pose(kept));
        for (const int morph : morphs) fewer.set_morph_offset(morph, moment, clip.morph_offset(morph, kept));
    }
    return fewer;
}

/// Gives `keys_of` the frames that the spec's `frame_step` keeps.
template <class KeysOf>
auto at_step(const Clip& motion, int step, ReduceOptions reduction, KeysOf keys_of) {
    if (step == 1) return keys_of(motion, reduction);
    // The last step is shorter when the step does not divide the clip.
    reduction.end_seconds = motion.last_frame() / motion.fps;
    return keys_of(thinned(motion, step), reduction);
}

template <class KeysOf>
auto at_its_step(const OutgoingClip& clip, const ReduceOptions& reduction, KeysOf keys_of) {
    return at_step(clip.motion(), clip.compiled->spec.rig_setup.bake.frame_step, reduction, keys_of);
}

std::vector<Track> tracks_of(const OutgoingClip& clip, const KeyedChannels& channels,
                             ReduceOptions reduction) {
    reduction.dispensable = &channels.dispensable;
    return at_its_step(clip, reduction, [&](const Clip& motion, const ReduceOptions& options) {
        return reduce(clip.compiled->rig->nodes(), motion, channels.all, options);
    });
}

std::vector<MorphTrack> face_of(const OutgoingClip& clip, std::set<BoneIndex> holders,
                                const CompileOptions& options) {
    const Morphs& morphs = clip.compiled->rig->morphs();
    if (clip.difference) holders = holders_of(morphs, clip.difference->morphs());
    if (holders.empty()) return {};
    std::vector<MorphTrack> tracks = at_its_step(
        clip, reduction_of(clip, options), [&](const Clip& motion, const ReduceOptions& reduction) {
            return target_tracks(morphs, motion, holders, clip.difference.has_value(), reduction);
        });
    if (clip.difference && options.target == Engine::Three) start_at_rest(morphs, tracks);
    if (clip.difference && options.target == Engine::Bevy) make_raw_differences(morphs, tracks);
    return tracks;
}

std::vector<Track> additive_tracks(const OutgoingClip& clip, CompileOptions options) {
    // In Bevy a key of no change is a zero, which would become the value of a channel that no other clip
    // keys.
    if (options.target == Engine::Bevy) options.key_all = false;
    const Skeleton& skeleton = clip.compiled->rig->nodes();
    const KeyedChannels channels =
        channels_to_key(skeleton, ChannelSet(skeleton.size()), {&clip, 1}, options);
    ReduceOptions reduction = reduction_of(clip, options);
    reduction.allow_16_bit = options.target != Engine::Bevy;
    reduction.rest_is_subtracted = options.target.value_or(Engine::Three) == Engine::Three;
    std::vector<Track> tracks = tracks_of(clip, channels, reduction);
    ChannelSet needed(skeleton.size());
    add_needed_channels(skeleton, tracks, channels.dispensable, needed);
    keep_channels(needed, tracks);
    if (options.target == Engine::Three) start_at_rest(skeleton, tracks);
    if (options.target == Engine::Three && std::exchange(reduction.optimize, false)) {
        // The added keys can undo a small saving.
        std::vector<Track> plain = tracks_of(clip, channels, reduction);
        start_at_rest(skeleton, plain);
        if (key_bytes(plain) < key_bytes(tracks)) return plain;
    }
    if (options.target == Engine::Bevy) make_raw_differences(skeleton, clip.reference(), tracks);
    return tracks;
}

std::vector<Track> whole_tracks(const OutgoingClip& clip, const KeyedChannels& channels,
                                const CompileOptions& options) {
    const ReduceOptions reduction = reduction_of(clip, options);
    if (!options.compress) return tracks_of(clip, channels, reduction);
    return coarsened(clip.compiled->rig->nodes(), tracks_of(clip, channels, {.tolerance_m = 0}),
                     reduction.tolerance_m);
}

void check_engine_decompresses(const CompileOptions& options) {
    if (options.compress && (options.target == Engine::Godot || options.target == Engine::Bevy))
        throw Failure(Code::InvalidValue, "Godot and Bevy do not read compressed clips",
                      "leave out --compress, and use --optimize");
}

Animation rest_clip(const Model& model, const ChannelSet& channels, const std::set<BoneIndex>& holders,
                    double fps) {
    const Skeleton& skeleton = model.skeleton;
    Animation animation{kRestClipName, {}, extras_of_still_clip(fps)};
    for (int morph = 0; morph < std::ssize(model.morphs); ++morph) {
        if (holders.contains(model.morphs[morph].holder))
            animation.morphs.push_back({.morph = morph, .times = {0}, .values = {model.morphs[morph].rest}});
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels) {
            if (channels.has(bone, channel))
                animation.tracks.push_back(constant_track(bone, channel, skeleton[bone].rest));
        }
    }
    return animation;
}

}  // namespace

std::vector<Track> plain_tracks(const Skeleton& skeleton, const Clip& motion, const ChannelSet& channels,
                                const BakeSpec& settings, const CompileOptions& options) {
    return at_step(motion, settings.frame_step, {tolerance_m(settings, options)},
                   [&](const Clip& kept, const ReduceOptions& reduction) {
                       return reduce(skeleton, kept, channels, reduction);
                   });
}

std::vector<Animation> reduce_clips(const Compilation& compilation, const CompileOptions& options) {
    return reduce_clips(std::vector{&compilation}, options);
}

std::vector<Animation> reduce_clips(const std::vector<const Compilation*>& compilations,
                                    const CompileOptions& options) {
    OutgoingClips clips;
    for (const Compilation* compilation : compilations) {
        for (const CompiledClip& clip : compilation->clips) clips.push_back(outgoing(clip, options));
    }
    check_outgoing_names(clips, options);
    check_engine_decompresses(options);
    const Model& model = compilations.at(0)->document->model();
    const Skeleton& skeleton = model.skeleton;
    const std::set<BoneIndex> holders = morphed_nodes(*compilations.at(0)->rig, clips, options);
    const ChannelSet required = required_channels(*compilations.at(0)->rig, clips, options);
    const KeyedChannels channels = channels_to_key(skeleton, required, clips, options);
    ChannelSet needed = channels.dispensable.empty() ? channels.all : required;
    std::vector<Animation> animations;
    for (const OutgoingClip& clip : clips) {
        std::vector<Track> tracks =
            clip.difference ? additive_tracks(clip, options) : whole_tracks(clip, channels, options);
        if (options.optimize) add_needed_channels(skeleton, tracks, channels.dispensable, needed);
        animations.push_back({clip.name, std::move(tracks),
                              extras_of(clip.compiled->spec, clip.compiled->program, clip.compiled->baked),
                              face_of(clip, holders, options)});
    }
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (!clips[i].difference) keep_channels(needed, animations[i].tracks);
        if (options.target != Engine::Godot) continue;
        for (Track& track : animations[i].tracks) snap_early(track, clips[i].motion().fps);
        for (MorphTrack& track : animations[i].morphs) snap_early(track, clips[i].motion().fps);
    }
    if (options.rest_clip)
        animations.push_back(rest_clip(model, needed, holders, clips.at(0).compiled->spec.fps));
    for (Animation& animation : animations) animation.is_compressed = options.compress;
    return animations;
}

}  // namespace animspec
