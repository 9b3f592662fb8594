#include "body/role.hpp"

#include <array>

namespace animspec {
namespace {

constexpr std::array<std::string_view, static_cast<int>(Part::Little3) + 1> kStandardPartNames = {
    "Root",     "Hips",     "Spine",    "Chest",  "UpperChest", "Neck",     "Head",    "Eye",
    "Shoulder", "UpperArm", "LowerArm", "Hand",   "UpperLeg",   "LowerLeg", "Foot",    "Toe",
    "Thumb1",   "Thumb2",   "Thumb3",   "Index1", "Index2",     "Index3",   "Middle1", "Middle2",
    "Middle3",  "Ring1",    "Ring2",    "Ring3",  "Little1",    "Little2",  "Little3"};

}  // namespace

std::string standard_name(Role role) {
    std::string name(kStandardPartNames[static_cast<int>(role.part)]);
    if (role.side != Side::Centre) name += role.side == Side::Left ? 'L' : 'R';
    return name;
}

std::vector<std::string> standard_names() {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < kStandardPartNames.size(); ++index) {
        const auto part = static_cast<Part>(index);
        for (const Side side : {Side::Centre, Side::Left, Side::Right}) {
            if ((side == Side::Centre) == (part <= Part::Head)) names.push_back(standard_name({part, side}));
        }
    }
    return names;
}

std::optional<Role> role_with_standard_name(std::string_view name) {
    for (std::size_t index = 0; index < kStandardPartNames.size(); ++index) {
        if (!name.starts_with(kStandardPartNames[index])) continue;
        const auto part = static_cast<Part>(index);
        const std::string_view side = name.substr(kStandardPartNames[index].size());
        if (part <= Part::Head) {
            if (side.empty()) return Role{part, Side::Centre};
        } else if (side == "L" || side == "R") {
            return Role{part, side == "L" ? Side::Left : Side::Right};
        }
    }
    return std::nullopt;
}

}  // namespace animspec
