#include "compile/keyed_channels.hpp"

#include <algorithm>

#include "export/morph_keys.hpp"
#include "export/reduce.hpp"

namespace animspec {
namespace {

/// A clip that left out a channel of an earlier compiled clip would inherit that clip's pose in an engine.
std::vector<const gltf::ClipInfo*> earlier_clips(const LoadedRig& rig, const OutgoingClips& clips,
                                                 const CompileOptions& options) {
    std::vector<const gltf::ClipInfo*> kept;
    if (!options.mesh) return kept;
    for (std::size_t index = 0; index < rig.clips().size(); ++index) {
        const gltf::ClipHeading& earlier = rig.clips()[index];
        const auto replaces = [&earlier](const OutgoingClip& clip) { return clip.name == earlier.name; };
        if (earlier.was_compiled() && std::ranges::none_of(clips, replaces)) kept.push_back(&rig.clip(index));
    }
    return kept;
}

void add_every_channel(const Skeleton& skeleton, ChannelSet& channels) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        for (const Channel channel : kChannels) channels.add(bone, channel);
    }
}

void add_named_channels(const CompiledClip& clip, ChannelSet& channels) {
    for (BoneIndex bone = 0; bone < clip.rig->skeleton().size(); ++bone) {
        for (const Channel channel : kChannels) {
            if (clip.program.named.has(bone, channel)) channels.add(clip.rig->node_of(bone), channel);
        }
    }
}

bool changes_a_mesh(const OutgoingClip& clip) {
    return !holders_of(clip.compiled->rig->morphs(), clip.motion().morphs()).empty();
}

ChannelSet completed(ChannelSet channels, const Skeleton& skeleton, std::span<const OutgoingClip> clips,
                     const CompileOptions& options) {
    if (options.key_all) add_every_channel(skeleton, channels);
    if (std::any_of(clips.begin(), clips.end(), changes_a_mesh)) return channels;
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
        if (!clip.difference) add_named_channels(*clip.compiled, channels);
    }
    for (const gltf::ClipInfo* earlier : earlier_clips(rig, clips, options)) channels.add(earlier->channels);
    return channels;
}

std::set<BoneIndex> morphed_nodes(const LoadedRig& rig, const OutgoingClips& clips,
                                  const CompileOptions& options) {
    std::set<BoneIndex> holders;
    const Morphs& morphs = clips.front().compiled->rig->morphs();
    for (const OutgoingClip& clip : clips) holders.merge(holders_of(morphs, clip.motion().morphs()));
    for (const gltf::ClipInfo* earlier : earlier_clips(rig, clips, options))
        holders.merge(holders_of(morphs, {earlier->morphs.begin(), earlier->morphs.end()}));
    return holders;
}

KeyedChannels channels_to_key(const Skeleton& skeleton, const ChannelSet& required,
                              std::span<const OutgoingClip> clips, const CompileOptions& options) {
    KeyedChannels channels{required, ChannelSet(skeleton.size())};
    for (const OutgoingClip& clip : clips) channels.all.add(moving_channels(skeleton, clip.motion()));
    channels.all = completed(std::move(channels.all), skeleton, clips, options);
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
