#include "animspec/build/output.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "animspec/base/text.hpp"
#include "animspec/solve/reduce.hpp"
#include "build/additive.hpp"

namespace animspec {
namespace {

constexpr const char* kRestClipName = "RESET";

/// A clip as it is to be written.
struct OutgoingClip {
    const CompiledClip* compiled = nullptr;
    std::string name;
    std::optional<Clip> difference;  ///< Of an additive clip, applied to the rest pose.

    const Clip& motion() const { return difference ? *difference : compiled->baked.clip; }
};

using OutgoingClips = std::vector<OutgoingClip>;

OutgoingClip outgoing(const CompiledClip& clip, const CompileOptions& options) {
    OutgoingClip result{&clip,
                        options.target ? name_for_engine(*options.target, clip.spec) : clip.spec.name.value};
    if (clip.program.additive) result.difference = difference_on_rest(clip.program, clip.baked.clip);
    return result;
}

/// A clip takes the place of any other of its name, so one of the two would be lost.
void check_outgoing_names(const OutgoingClips& clips, const CompileOptions& options) {
    std::set<std::string> names;
    if (options.rest_clip) names.insert(kRestClipName);
    for (const OutgoingClip& clip : clips) {
        if (names.insert(clip.name).second) continue;
        throw Failure(Code::InvalidValue, "two clips would be written as " + in_quotes(clip.name),
                      clip.name == kRestClipName
                          ? "--rest-clip adds a clip of that name: rename the spec's"
                          : "for Godot, a looping clip's name gains \"-loop\": rename one of them");
    }
}

Value rate_value(double fps) {
    return fps == static_cast<int>(fps) ? Value(static_cast<int>(fps)) : Value(fps);
}

Value extras_of(const CompiledClip& clip) {
    const Spec& spec = clip.spec;
    Value::List events;
    for (const Event& event : clip.baked.events)
        events.emplace_back(
            Value::Dict{{"name", event.name}, {"frame", event.frame}, {"time", event.frame / spec.fps}});
    Value::Dict extras{{"loop", spec.loop},
                       {"fps", rate_value(spec.fps)},
                       {"style", spec.style.is_none() ? Value(Value::Dict{}) : spec.style},
                       {"events", std::move(events)}};
    if (clip.program.additive) extras.emplace_back("additive", true);
    return extras;
}

bool was_compiled(const gltf::ClipInfo& clip) {
    return clip.extras.find("loop") != nullptr && clip.extras.find("fps") != nullptr &&
           clip.extras.find("events") != nullptr;
}

/// A clip that left out a channel of an earlier compiled clip would inherit that clip's pose in an engine.
void add_channels_of_earlier_clips(const gltf::Document& document, const OutgoingClips& clips,
                                   ChannelSet& channels) {
    for (const gltf::ClipInfo& earlier : document.clips()) {
        const auto replaces = [&earlier](const OutgoingClip& clip) { return clip.name == earlier.name; };
        if (was_compiled(earlier) && std::none_of(clips.begin(), clips.end(), replaces))
            channels.add(earlier.channels);
    }
}

ChannelSet completed(ChannelSet channels, const Skeleton& skeleton, const CompileOptions& options) {
    // glTF has no empty clips, so one that moves nothing holds a bone at rest.
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        if (channels.empty()) channels.add(bone, Channel::Rotation);
        if (!options.key_all) break;
        for (const Channel channel : kChannels) channels.add(bone, channel);
    }
    return channels;
}

ChannelSet channels_to_key(const gltf::Document& document, const OutgoingClips& clips,
                           const CompileOptions& options) {
    const Skeleton& skeleton = document.model().skeleton;
    ChannelSet channels(skeleton.size());
    for (const OutgoingClip& clip : clips) {
        if (!clip.difference) channels.add(clip.compiled->program.named);
        channels.add(moving_channels(skeleton, clip.motion()));
    }
    if (options.mesh) add_channels_of_earlier_clips(document, clips, channels);
    return completed(std::move(channels), skeleton, options);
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

std::vector<Track> tracks_of(const CompiledClip& compiled, const Clip& clip, const ChannelSet& channels,
                             const CompileOptions& options) {
    const BakeSpec& settings = compiled.spec.rig_setup.bake;
    const Skeleton& skeleton = compiled.rig->skeleton();
    if (settings.frame_step == 1) return reduce(skeleton, clip, channels, reduction_of(settings, options));
    std::vector<Track> tracks =
        reduce(skeleton, thinned(clip, settings.frame_step), channels, reduction_of(settings, options));
    // The last step is shorter when the step does not divide the clip.
    for (Track& track : tracks)
        track.times.back() = std::min(track.times.back(), static_cast<float>(clip.last_frame() / clip.fps));
    return tracks;
}

std::vector<Track> additive_tracks(const OutgoingClip& clip, const CompileOptions& options) {
    const CompiledClip& compiled = *clip.compiled;
    const Skeleton& skeleton = compiled.rig->skeleton();
    const ChannelSet channels = completed(moving_channels(skeleton, clip.motion()), skeleton, options);
    std::vector<Track> tracks = tracks_of(compiled, clip.motion(), channels, options);
    if (options.target == Engine::Three) start_at_rest(skeleton, tracks);
    if (options.target == Engine::Bevy)
        make_raw_differences(skeleton, additive_reference(compiled.program, compiled.baked.clip), tracks);
    return tracks;
}

Animation rest_clip(const Skeleton& skeleton, const ChannelSet& channels, double fps) {
    Animation animation{
        kRestClipName,
        {},
        Value::Dict{
            {"loop", false}, {"fps", rate_value(fps)}, {"style", Value::Dict{}}, {"events", Value::List{}}}};
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels) {
            if (channels.has(bone, channel))
                animation.tracks.push_back(track_at_rest(skeleton, bone, channel));
        }
    }
    return animation;
}

}  // namespace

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
    const gltf::Document& document = *compilations.at(0)->document;
    const ChannelSet channels = channels_to_key(document, clips, options);
    std::vector<Animation> animations;
    for (const OutgoingClip& clip : clips) {
        animations.push_back({clip.name,
                              clip.difference ? additive_tracks(clip, options)
                                              : tracks_of(*clip.compiled, clip.motion(), channels, options),
                              extras_of(*clip.compiled)});
    }
    if (options.rest_clip)
        animations.push_back(rest_clip(document.model().skeleton, channels, clips.at(0).compiled->spec.fps));
    return animations;
}

}  // namespace animspec
