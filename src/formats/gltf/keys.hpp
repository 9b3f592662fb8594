// A new clip's keys as bytes, and the JSON that describes them. It is written directly, since a batch
// would spend a tenth of its time on building a document only to print it.
#pragma once

#include <string>
#include <vector>

#include "anim/track.hpp"
#include "body/model.hpp"

namespace animspec::gltf {

struct PackedKeys {
    struct Sampler {
        int node = 0;
        std::string_view path;
        Interpolation interpolation = Interpolation::Linear;
        std::size_t input = 0;  ///< Among `accessors`.
        std::size_t output = 0;
    };

    /// The rows of one buffer view.
    struct Stream {
        std::size_t stride = 0;  ///< 0 if it is not to be compressed, and its rows may differ.
        std::string_view filter;
        std::string bytes;
    };

    struct Accessor {
        std::size_t stream = 0;
        std::string members;  ///< But for its view.
    };

    bool is_compressed = false;
    std::vector<Stream> streams;
    std::vector<Accessor> accessors;
    std::vector<Sampler> samplers;  ///< One for each channel. Those with equal times share an input.
};

/// `morphs` are in rising order, and hold every target of any node that has one among them.
PackedKeys pack_keys(const Model& model, const std::vector<Track>& tracks,
                     const std::vector<MorphTrack>& morphs, bool is_compressed);

std::string accessor_text(const std::string& members, std::size_t view);

/// An animation's `channels` and `samplers`. `indices` has the file's index for each of `keys.accessors`.
std::string channels_and_samplers(const PackedKeys& keys, const std::vector<std::size_t>& indices);

}  // namespace animspec::gltf
