#include <algorithm>

#include "compile/output.hpp"
#include "compile/props.hpp"
#include "export/early_snaps.hpp"

namespace animspec {
namespace {

std::vector<Track> still_prop(BoneIndex bone, const Transform& transform) {
    std::vector<Track> tracks;
    tracks.reserve(kChannels.size());
    for (const Channel channel : kChannels) tracks.push_back(constant_track(bone, channel, transform));
    return tracks;
}

std::vector<Track> moving_prop(BoneIndex bone, const Clip& motion, const CompiledClip& clip,
                               const CompileOptions& options) {
    ChannelSet channels(1);
    for (const Channel channel : kChannels) channels.add(0, channel);
    std::vector<Track> tracks = plain_tracks(Skeleton({Bone{.rest = motion.local(0, {0})}}), motion, channels,
                                             clip.spec.rig_setup.bake, options);
    for (Track& track : tracks) {
        track.bone = bone;
        if (options.target == Engine::Godot) snap_early(track, motion.fps);
    }
    return tracks;
}

void replace_tracks(BoneIndex bone, const std::vector<Track>& tracks, Animation& animation) {
    // A track that is held for the whole clip may be all that gives the clip its length.
    const auto end = static_cast<float>(animation.end_seconds());
    std::erase_if(animation.tracks, [bone](const Track& track) { return track.bone == bone; });
    animation.tracks.insert(animation.tracks.end(), tracks.begin(), tracks.end());
    if (Track& last = animation.tracks.back(); animation.end_seconds() < end) {
        const std::vector<float> held(last.values.end() - last.width(), last.values.end());
        last.times.push_back(end);
        last.values.insert(last.values.end(), held.begin(), held.end());
    }
}

/// A source from the rig's own file may move a prop that an earlier run put there.
bool source_moves(const CompiledClip& clip, BoneIndex node) {
    return node < clip.rig->nodes().size() && clip.program.plays_a_source &&
           clip.baked.clip.may_vary(clip.rig->bone_of(node), Channel::Translation);
}

}  // namespace

OutputFile output_of(const std::vector<const Compilation*>& compilations, const CompileOptions& options,
                     const std::optional<gltf::Document>& earlier) {
    std::vector<const CompiledClip*> clips;
    for (const Compilation* compilation : compilations) {
        for (const CompiledClip& clip : compilation->clips) clips.push_back(&clip);
    }
    OutputFile output{earlier ? *earlier : with_props_of(clips, *compilations.at(0)->document),
                      reduce_clips(compilations, options)};
    for (const auto& [name, bone] : output.document.props()) {
        // Every clip keys every prop, or an engine would leave it where the last clip had it.
        Transform rest = output.document.model().skeleton[bone].rest;
        if (options.rest_clip) replace_tracks(bone, still_prop(bone, rest), output.animations.back());
        rest.scale.setZero();
        for (std::size_t i = 0; i < clips.size(); ++i) {
            const CompiledClip& clip = *clips[i];
            const std::vector<Prop>& own = clip.program.props;
            const std::size_t index = std::ranges::find(own, name, &Prop::name) - own.begin();
            if (clip.program.additive || (index == own.size() && source_moves(clip, bone))) continue;
            replace_tracks(bone,
                           index < own.size() ? moving_prop(bone, clip.baked.props[index], clip, options)
                                              : still_prop(bone, rest),
                           output.animations[i]);
        }
    }
    return output;
}

}  // namespace animspec
