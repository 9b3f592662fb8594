// VRM's gaze, as the four expressions of `kLookNames`.
#pragma once

#include "anim/track.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// For an avatar, notes how far each look sees and turns the eyes. For an animation, adds the looks and
/// notes the node that keys them.
void read_look_at(const File& file, NodeTree& tree, Morphs& morphs);

/// A track for each look, from the rotation of that node. A look is negative while the gaze goes the other
/// way, so that the keys need no others between them.
void add_look_tracks(const Track& gaze, int first_look, std::vector<MorphTrack>& tracks);

}  // namespace animspec::gltf
