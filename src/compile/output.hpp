#pragma once

#include <string>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

constexpr const char* kRestClipName = "RESET";

/// The clips of a compilation that has not failed, reduced to keys. They all key the same channels, but
/// for additive ones, which key only what they change. With `rest_clip`, one more comes last: RESET.
std::vector<Animation> reduce_clips(const Compilation& compilation, const CompileOptions& options);

/// The same for one or more compilations of one rig that are to share a file: all their clips, in order.
std::vector<Animation> reduce_clips(const std::vector<const Compilation*>& compilations,
                                    const CompileOptions& options);

/// What is to be written: `reduce_clips` and the rig's file, with the props in both.
struct OutputFile {
    gltf::Document document;
    std::vector<Animation> animations;
};

/// `earlier` is the document of an output that has had these props already.
OutputFile output_of(const std::vector<const Compilation*>& compilations, const CompileOptions& options,
                     const std::optional<gltf::Document>& earlier = {});

/// Linear keys in floats for any motion, by a spec's `bake` settings and the tolerance in `options`.
std::vector<Track> plain_tracks(const Skeleton& skeleton, const Clip& motion, const ChannelSet& channels,
                                const BakeSpec& settings, const CompileOptions& options);

}  // namespace animspec
