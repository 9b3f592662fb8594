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

/// In the extras of a clip that was converted: what its own format animated besides.
constexpr std::string_view kLeftOutKey = "left_out";

struct Sampler {
    int input = 0;
    int output = 0;
    Interpolation interpolation = Interpolation::Linear;
};

struct StoredChannel {
    int sampler = 0;
    BoneIndex bone = kNoBone;  ///< None unless it moves one.
    Channel channel = Channel::Rotation;
    int first_morph = 0;  ///< The morphs whose weights it holds.
    int morph_count = 0;
    std::size_t width = 1;    ///< Of its values, if it has morphs. Only the first column counts.
    bool is_gaze = false;     ///< It is a rotation, and its morphs are those of `kLookNames`.
    std::string_view unread;  ///< What it animates, if none of those.
};

/// A clip whose indices are checked and whose keys are not yet read.
struct StoredClip {
    std::unique_ptr<const Json> json;
    Item item;
    std::string_view name;
    std::vector<Sampler> samplers;
    std::vector<StoredChannel> channels;
};

StoredClip find_clip(const File& file, const NodeTree& tree, std::size_t index);
ClipHeading heading_of_clip(const File& file, std::size_t index);
ClipInfo describe_clip(const File& file, const NodeTree& tree, const StoredClip& clip);
Animation decode_clip(const File& file, const NodeTree& tree, const StoredClip& clip);

}  // namespace animspec::gltf
