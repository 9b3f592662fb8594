// A body's skeleton is its file's nodes, put right: at their true rest, and each hung where it belongs.
// Motion is made on that skeleton, and converted where a clip is read or written.
#pragma once

#include <optional>

#include "anim/clip.hpp"
#include "body/model.hpp"

namespace animspec {

/// For each bone, the one that it should hang from.
using Parents = std::vector<BoneIndex>;

Parents parents_of(const Skeleton& skeleton);

/// Whether `bone` is `ancestor` or would hang below it.
bool would_carry(const Parents& parents, BoneIndex ancestor, BoneIndex bone);

/// How a skeleton that differs from its file's nodes corresponds to them.
struct Hanging {
    Skeleton nodes;
    std::vector<BoneIndex> node_of_bone;
    std::vector<BoneIndex> bone_of_node;
};

/// Hangs the model's bones from `parents`, without moving any. That renumbers them: it gives each one's new
/// index. Morphs keep their nodes' numbers.
std::vector<BoneIndex> rehang(Model& model, const Parents& parents, std::optional<Hanging>& hanging);

/// Makes the model's bind pose, if it has one, its rest pose.
void rest_as_bound(Model& model, std::optional<Hanging>& hanging);

/// The same motion in the world, for the same bones hung otherwise. `partners` has an entry for each of `to`.
Pose rehung(const Pose& pose, const Skeleton& from, const Skeleton& to,
            const std::vector<BoneIndex>& partners);
Clip rehung(const Clip& clip, const Skeleton& from, const Skeleton& to,
            const std::vector<BoneIndex>& partners);

}  // namespace animspec
