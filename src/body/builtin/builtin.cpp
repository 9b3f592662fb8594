#include "body/builtin.hpp"

#include <algorithm>

#include "body/builtin/figures.hpp"

namespace animspec {
namespace {

struct BuiltinRig {
    std::string_view name;
    Mannequin (*make)();
};

constexpr std::array<BuiltinRig, 3> kBuiltinRigs{{
    {"humanoid", figure::humanoid},
    {"quadruped", figure::quadruped},
    {"spider", figure::spider},
}};

}  // namespace

int figure::add_bone(std::vector<BoneLayout>& bones, BoneLayout bone) {
    bones.push_back(std::move(bone));
    return static_cast<int>(bones.size()) - 1;
}

int figure::extend_chain(std::vector<BoneLayout>& bones, int parent, std::string name, const Vec3& tail) {
    return add_bone(bones, {std::move(name), parent, bones[parent].tail, tail, bones[parent].hinge});
}

figure::Segment figure::segment_named(const Skeleton& skeleton, std::string_view name) {
    const std::vector<Bone>& bones = skeleton.bones();
    const auto found =
        std::find_if(bones.begin(), bones.end(), [name](const Bone& b) { return b.name == name; });
    return {skeleton, static_cast<BoneIndex>(found - bones.begin())};
}

std::vector<std::string> builtin_rig_names() {
    std::vector<std::string> names;
    names.reserve(kBuiltinRigs.size());
    for (const BuiltinRig& rig : kBuiltinRigs) names.emplace_back(rig.name);
    return names;
}

std::optional<Mannequin> builtin_rig(std::string_view name) {
    for (const BuiltinRig& rig : kBuiltinRigs) {
        if (rig.name == name) return rig.make();
    }
    return std::nullopt;
}

}  // namespace animspec
