#pragma once

#include "anim/track.hpp"
#include "formats/fbx/scene.hpp"

namespace animspec::fbx {

/// The channels that a take does not leave at rest, each from 0 to the take's end. Their `bone` is a node.
std::vector<Track> bake_tracks(const Scene& scene, const Stack& stack);

/// A track that holds one value from the take's start to its end.
Track held_track(int node, Channel channel, const Transform& value, const Stack& stack);

}  // namespace animspec::fbx
