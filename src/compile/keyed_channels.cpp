#include "compile/keyed_channels.hpp"

#include <algorithm>

#include "export/reduce.hpp"

namespace animspec {
namespace {

/// A clip that left out a channel of an earlier compiled clip would inherit that clip's pose in an engine.
void add_channels_of_earlier_clips(const LoadedRig& rig, const OutgoingClips& clips, ChannelSet& channels) {
    for (const gltf::ClipInfo& earlier : rig.clips()) {
        const auto replaces = [&earlier](const OutgoingClip& clip) { return clip.name == earlier.name; };
        if (earlier.was_compiled() && std::ranges::none_of(clips, replaces)) channels.add(earlier.channels);
    }
}

void add_every_channel(const Skeleton& skeleton, ChannelSet& channels) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        for (const Channel channel : kChannels) channels.add(bone, channel);
    }
}

ChannelSet completed(ChannelSet channels, const Skeleton& skeleton, const CompileOptions& options) {
    if (options.key_all) add_every_channel(skeleton, channels);
    // glTF has no empty clips, so one that moves nothing holds a bone at rest.
    for (BoneIndex bone = 0; bone < skeleton.size() && channels.empty(); ++bone) {
        if (skeleton.is_posable(bone)) channels.add(bone, Channel::Rotation);
    }
    return channels;
}

}  // namespace

ChannelSet required_channels(const LoadedRig& rig, const OutgoingClips& clips,
                             const CompileOptions& options) {
    const Skeleton& skeleton = rig.document->model().skeleton;
    ChannelSet channels(skeleton.size());
    // Bevy sums the clips that key a channel, so one that only an additive clip keys loses its rest value.
    if (options.target == Engine::Bevy) add_every_channel(skeleton, channels);
    for (const OutgoingClip& clip : clips) {
        if (!clip.difference) channels.add(clip.compiled->program.named);
    }
    if (options.mesh) add_channels_of_earlier_clips(rig, clips, channels);
    return channels;
}

KeyedChannels channels_to_key(const Skeleton& skeleton, const ChannelSet& required,
                              std::span<const OutgoingClip> clips, const CompileOptions& options) {
    KeyedChannels channels{required, ChannelSet(skeleton.size())};
    for (const OutgoingClip& clip : clips) channels.all.add(moving_channels(skeleton, clip.motion()));
    channels.all = completed(std::move(channels.all), skeleton, options);
    if (!options.optimize || options.key_all) return channels;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels)
            if (!required.has(bone, channel)) channels.dispensable.add(bone, channel);
    }
    return channels;
}

void add_needed_channels(const Skeleton& skeleton, const std::vector<Track>& tracks,
                         const ChannelSet& dispensable, ChannelSet& needed) {
    for (const Track& track : tracks) {
        if (!dispensable.has(track.bone, track.channel) ||
            track.values != constant_track(track.bone, track.channel, skeleton[track.bone].rest).values)
            needed.add(track.bone, track.channel);
    }
}

void keep_channels(const ChannelSet& channels, std::vector<Track>& tracks) {
    std::erase_if(tracks, [&](const Track& track) { return !channels.has(track.bone, track.channel); });
}

}  // namespace animspec
