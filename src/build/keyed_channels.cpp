#include "build/keyed_channels.hpp"

#include <algorithm>

#include "animspec/solve/reduce.hpp"

namespace animspec {
namespace {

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

}  // namespace

ChannelSet required_channels(const gltf::Document& document, const OutgoingClips& clips,
                             const CompileOptions& options) {
    ChannelSet channels(document.model().skeleton.size());
    for (const OutgoingClip& clip : clips) {
        if (!clip.difference) channels.add(clip.compiled->program.named);
    }
    if (options.mesh) add_channels_of_earlier_clips(document, clips, channels);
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

ChannelSet indispensable(const KeyedChannels& channels, const Skeleton& skeleton) {
    ChannelSet kept(skeleton.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels)
            if (channels.all.has(bone, channel) && !channels.dispensable.has(bone, channel))
                kept.add(bone, channel);
    }
    return kept;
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
