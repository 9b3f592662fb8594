// Which channels the clips of one file key.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "compile/compile.hpp"
#include "export/additive.hpp"

namespace animspec {

/// A clip as it is to be written.
struct OutgoingClip {
    const CompiledClip* compiled = nullptr;
    std::string name;
    std::optional<Clip> difference;  ///< Of an additive clip, applied to the nodes' own pose.
    std::optional<Clip> on_nodes;    ///< Where the body's skeleton differs from its file's.

    const Clip& whole() const { return on_nodes ? *on_nodes : compiled->baked.clip; }
    const Clip& motion() const { return difference ? *difference : whole(); }
    Pose reference() const {
        return compiled->rig->to_nodes(additive_reference(compiled->program, compiled->baked.clip));
    }
};

using OutgoingClips = std::vector<OutgoingClip>;

struct KeyedChannels {
    ChannelSet all;
    ChannelSet dispensable;  ///< Left out after all, if reduction finds that they may stay at rest.
};

/// The channels that are keyed even if they stay at rest.
ChannelSet required_channels(const LoadedRig& rig, const OutgoingClips& clips, const CompileOptions& options);

/// The nodes whose morph weights are keyed.
std::set<BoneIndex> morphed_nodes(const LoadedRig& rig, const OutgoingClips& clips,
                                  const CompileOptions& options);

KeyedChannels channels_to_key(const Skeleton& skeleton, const ChannelSet& required,
                              std::span<const OutgoingClip> clips, const CompileOptions& options);

/// Adds the channels of the tracks that do more than hold a dispensable channel at rest.
void add_needed_channels(const Skeleton& skeleton, const std::vector<Track>& tracks,
                         const ChannelSet& dispensable, ChannelSet& needed);

void keep_channels(const ChannelSet& channels, std::vector<Track>& tracks);

}  // namespace animspec
