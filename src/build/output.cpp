#include "animspec/build/output.hpp"

#include <algorithm>

#include "animspec/solve/reduce.hpp"

namespace animspec {
namespace {

using CompiledClips = std::vector<const CompiledClip*>;

Value extras_of(const CompiledClip& clip) {
    const Spec& spec = clip.spec;
    const bool whole_fps = spec.fps == static_cast<int>(spec.fps);
    return Value::Dict{{"loop", spec.loop},
                       {"fps", whole_fps ? Value(static_cast<int>(spec.fps)) : Value(spec.fps)},
                       {"style", spec.style.is_none() ? Value(Value::Dict{}) : spec.style},
                       {"events", Value::List{}}};
}

bool was_compiled(const gltf::ClipInfo& clip) {
    return clip.extras.find("loop") != nullptr && clip.extras.find("fps") != nullptr &&
           clip.extras.find("events") != nullptr;
}

/// A clip that left out a channel of an earlier compiled clip would inherit that clip's pose in an engine.
void add_channels_of_earlier_clips(const gltf::Document& document, const CompiledClips& clips,
                                   ChannelSet& channels) {
    for (const gltf::ClipInfo& earlier : document.clips()) {
        const auto replaces = [&earlier](const CompiledClip* clip) {
            return clip->spec.name.value == earlier.name;
        };
        if (was_compiled(earlier) && std::none_of(clips.begin(), clips.end(), replaces))
            channels.add(earlier.channels);
    }
}

ChannelSet channels_to_key(const gltf::Document& document, const CompiledClips& clips,
                           const CompileOptions& options) {
    const Skeleton& skeleton = document.model().skeleton;
    ChannelSet channels(skeleton.size());
    for (const CompiledClip* clip : clips) {
        channels.add(clip->program.named);
        channels.add(moving_channels(skeleton, clip->baked.clip));
    }
    if (options.mesh) add_channels_of_earlier_clips(document, clips, channels);
    // glTF has no empty clips, so one that moves nothing holds a bone at rest.
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        if (channels.empty()) channels.add(bone, Channel::Rotation);
        if (!options.key_all) break;
        for (const Channel channel : kChannels) channels.add(bone, channel);
    }
    return channels;
}

ReduceOptions reduction_of(const BakeSpec& settings, const CompileOptions& options) {
    constexpr double kSeenAtMetres = 0.1;
    if (options.tolerance_mm) return {*options.tolerance_mm / 1000};
    if (!settings.clean_curves) return {0};
    if (settings.tolerance) return {*settings.tolerance * kSeenAtMetres};
    return options.default_tolerance_mm ? ReduceOptions{*options.default_tolerance_mm / 1000}
                                        : ReduceOptions{};
}

/// Every `step`th frame and the last, as a clip of a lower frame rate.
Clip thinned(const Clip& clip, int step) {
    Clip fewer{clip.fps / step, clip.loop};
    for (int frame = 0; frame < clip.last_frame(); frame += step) fewer.poses.push_back(clip.poses[frame]);
    fewer.poses.push_back(clip.poses.back());
    for (const Snap& snap : clip.snaps) {
        if (snap.frame % step == 0) fewer.snaps.push_back({snap.frame / step, snap.before});
    }
    return fewer;
}

std::vector<Track> tracks_of(const CompiledClip& compiled, const ChannelSet& channels,
                             const CompileOptions& options) {
    const BakeSpec& settings = compiled.spec.rig_setup.bake;
    const Skeleton& skeleton = compiled.rig->skeleton();
    const Clip& clip = compiled.baked.clip;
    if (settings.frame_step == 1) return reduce(skeleton, clip, channels, reduction_of(settings, options));
    std::vector<Track> tracks =
        reduce(skeleton, thinned(clip, settings.frame_step), channels, reduction_of(settings, options));
    // The last step is shorter when the step does not divide the clip.
    for (Track& track : tracks)
        track.times.back() = std::min(track.times.back(), static_cast<float>(clip.last_frame() / clip.fps));
    return tracks;
}

}  // namespace

std::vector<Animation> reduce_clips(const Compilation& compilation, const CompileOptions& options) {
    return reduce_clips(std::vector{&compilation}, options);
}

std::vector<Animation> reduce_clips(const std::vector<const Compilation*>& compilations,
                                    const CompileOptions& options) {
    CompiledClips clips;
    for (const Compilation* compilation : compilations) {
        for (const CompiledClip& clip : compilation->clips) clips.push_back(&clip);
    }
    const ChannelSet channels = channels_to_key(*compilations.at(0)->document, clips, options);
    std::vector<Animation> animations;
    for (const CompiledClip* clip : clips)
        animations.push_back({clip->spec.name.value, tracks_of(*clip, channels, options), extras_of(*clip)});
    return animations;
}

}  // namespace animspec
