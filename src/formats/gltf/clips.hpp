// The clips that a file already holds.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// glTF's words, in the order of `Channel` and of `Interpolation`.
constexpr std::array<std::string_view, 3> kChannelPaths{"translation", "rotation", "scale"};
constexpr std::array<std::string_view, 3> kInterpolationNames{"LINEAR", "STEP", "CUBICSPLINE"};

struct Sampler {
    int input = 0;
    int output = 0;
    Interpolation interpolation = Interpolation::Linear;
};

struct StoredChannel {
    int sampler = 0;
    BoneIndex bone = kNoBone;  ///< None for morph weights and pointers.
    Channel channel = Channel::Rotation;
    int morphed_node = kAbsent;  ///< For morph weights.
};

/// A clip whose indices are checked and whose keys are not yet read.
struct StoredClip {
    Item item;
    std::string_view name;
    std::vector<Sampler> samplers;
    std::vector<StoredChannel> channels;
};

std::vector<StoredClip> find_clips(const File& file, const NodeTree& tree);
std::vector<ClipInfo> describe_clips(const File& file, const std::vector<StoredClip>& clips, int bone_count);
Animation decode_clip(const File& file, const NodeTree& tree, const StoredClip& clip);

}  // namespace animspec::gltf
