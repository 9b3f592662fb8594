#include "animspec/build/output.hpp"

#include <algorithm>

#include "animspec/solve/reduce.hpp"

namespace animspec {
namespace {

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
void add_channels_of_earlier_clips(const Compilation& compilation, ChannelSet& channels) {
    for (const gltf::ClipInfo& earlier : compilation.document->clips()) {
        const auto replaces = [&earlier](const CompiledClip& clip) {
            return clip.spec.name.value == earlier.name;
        };
        if (was_compiled(earlier) &&
            std::none_of(compilation.clips.begin(), compilation.clips.end(), replaces))
            channels.add(earlier.channels);
    }
}

ChannelSet channels_to_key(const Compilation& compilation, const CompileOptions& options) {
    const Skeleton& skeleton = compilation.document->model().skeleton;
    ChannelSet channels(skeleton.size());
    for (const CompiledClip& clip : compilation.clips) {
        channels.add(clip.program.named);
        channels.add(moving_channels(skeleton, clip.baked.clip));
    }
    if (options.mesh) add_channels_of_earlier_clips(compilation, channels);
    // glTF has no empty clips, so one that moves nothing holds a bone at rest.
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        if (channels.empty()) channels.add(bone, Channel::Rotation);
        if (!options.key_all) break;
        for (const Channel channel : kChannels) channels.add(bone, channel);
    }
    return channels;
}

}  // namespace

std::vector<Animation> reduce_clips(const Compilation& compilation, const CompileOptions& options) {
    const ChannelSet channels = channels_to_key(compilation, options);
    std::vector<Animation> animations;
    for (const CompiledClip& clip : compilation.clips) {
        animations.push_back(
            {clip.spec.name.value,
             reduce(clip.rig->skeleton(), clip.baked.clip, channels, {options.tolerance_mm / 1000}),
             extras_of(clip)});
    }
    return animations;
}

}  // namespace animspec
