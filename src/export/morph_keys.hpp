// The keys of a face.
#pragma once

#include <set>
#include <vector>

#include "anim/track.hpp"
#include "export/reduce.hpp"

namespace animspec {

/// Tracks for `group`, which share their times. A morph is taken to move a point by 10 cm at full weight,
/// which turns the tolerance into one of weight.
std::vector<MorphTrack> reduce_morphs(const Morphs& morphs, const Clip& clip, const std::vector<int>& group,
                                      const ReduceOptions& options);

/// The nodes whose meshes some morphs change.
std::set<BoneIndex> holders_of(const Morphs& morphs, const std::vector<int>& keyed);

/// Tracks for every target of the `holders`, with what the clip's expressions add to them.
std::vector<MorphTrack> target_tracks(const Morphs& morphs, const Clip& clip,
                                      const std::set<BoneIndex>& holders, bool is_difference,
                                      const ReduceOptions& options);

}  // namespace animspec
