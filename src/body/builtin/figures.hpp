// The built-in rigs. All face +Z, so their left is +X.
#pragma once

#include <array>
#include <string_view>

#include "body/mannequin/parts.hpp"

namespace animspec::figure {

struct Flank {
    const char* letter;
    double sign;  ///< Of x.
    Paint paint;
};

constexpr std::array<Flank, 2> kFlanks{{{"L", 1, Paint::Left}, {"R", -1, Paint::Right}}};

/// Appends a bone, and returns its index.
int add_bone(std::vector<BoneLayout>& bones, BoneLayout bone);

/// Appends a bone that starts at its parent's tail and has its parent's hinge, and returns its index.
int extend_chain(std::vector<BoneLayout>& bones, int parent, std::string name, const Vec3& tail);

/// The bone called `name`, which must exist.
Segment segment_named(const Skeleton& skeleton, std::string_view name);

/// Appends a bone between each point and the next, named `stem`, a number from 1 and `ending`. Returns the
/// last.
int add_numbered_chain(std::vector<BoneLayout>& bones, int parent, const std::string& stem,
                       const std::vector<Vec3>& points, const std::string& ending = "");

/// A smooth tube along the bones that follow `first`, with a width and a depth at each joint and at the end.
void add_tube(Sculptor& sculptor, Paint paint, const Skeleton& skeleton, BoneIndex first,
              const std::vector<Eigen::Vector2d>& radii);

void lay_out_human_fingers(std::vector<BoneLayout>& bones, int hand, const Flank& flank);
void sculpt_human_hand(Sculptor& sculptor, const Skeleton& skeleton, const Flank& flank);

Mannequin humanoid();
Mannequin quadruped();
Mannequin spider();
Mannequin horse();
Mannequin bird();
Mannequin snake();

}  // namespace animspec::figure
