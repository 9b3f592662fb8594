#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec {

enum class Side { Centre, Left, Right };

// clang-format off
enum class Part {
    Root, Hips, Spine, Chest, UpperChest, Neck, Head, Eye,
    Shoulder, UpperArm, LowerArm, Hand,
    UpperLeg, LowerLeg, Foot, Toe,
    Thumb1, Thumb2, Thumb3, Index1, Index2, Index3, Middle1, Middle2, Middle3,
    Ring1, Ring2, Ring3, Little1, Little2, Little3,
};
// clang-format on

/// What a bone is in the body, whatever the rig calls it.
struct Role {
    Part part = Part::Root;
    Side side = Side::Centre;

    auto operator<=>(const Role&) const = default;
};

constexpr Side opposite(Side side) {
    if (side == Side::Centre) return side;
    return side == Side::Left ? Side::Right : Side::Left;
}

/// Hips to Head.
constexpr bool is_torso(Part part) {
    return part >= Part::Hips && part <= Part::Head;
}

constexpr bool is_finger(Part part) {
    return part >= Part::Thumb1;
}

/// "UpperArmL", "Index1R", "Hips".
std::string standard_name(Role role);
std::vector<std::string> standard_names();
std::optional<Role> role_with_standard_name(std::string_view name);

}  // namespace animspec
