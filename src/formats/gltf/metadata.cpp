#include "formats/gltf/metadata.hpp"

#include <array>
#include <utility>

namespace animspec::gltf {
namespace {

using VrmName = std::pair<std::string_view, Part>;

constexpr std::array<VrmName, 6> kVrmCentreBones{{{"hips", Part::Hips},
                                                  {"spine", Part::Spine},
                                                  {"chest", Part::Chest},
                                                  {"upperChest", Part::UpperChest},
                                                  {"neck", Part::Neck},
                                                  {"head", Part::Head}}};

// Each follows "left" or "right".
// clang-format off
constexpr std::array<VrmName, 25> kVrmSideBones{{
    {"Eye", Part::Eye}, {"Shoulder", Part::Shoulder}, {"UpperArm", Part::UpperArm}, {"LowerArm", Part::LowerArm},
    {"Hand", Part::Hand}, {"UpperLeg", Part::UpperLeg}, {"LowerLeg", Part::LowerLeg}, {"Foot", Part::Foot},
    {"Toes", Part::Toe}, {"ThumbMetacarpal", Part::Thumb1}, {"ThumbProximal", Part::Thumb2},
    {"ThumbIntermediate", Part::Thumb2}, {"ThumbDistal", Part::Thumb3},
    {"IndexProximal", Part::Index1}, {"IndexIntermediate", Part::Index2}, {"IndexDistal", Part::Index3},
    {"MiddleProximal", Part::Middle1}, {"MiddleIntermediate", Part::Middle2}, {"MiddleDistal", Part::Middle3},
    {"RingProximal", Part::Ring1}, {"RingIntermediate", Part::Ring2}, {"RingDistal", Part::Ring3},
    {"LittleProximal", Part::Little1}, {"LittleIntermediate", Part::Little2}, {"LittleDistal", Part::Little3},
}};
// clang-format on

enum class VrmVersion { Zero, One };

std::optional<Role> vrm_role(std::string_view name, VrmVersion version) {
    for (const auto& [word, part] : kVrmCentreBones) {
        if (name == word) return Role{part};
    }
    const Side side = name.starts_with("left") ? Side::Left : Side::Right;
    const std::string_view prefix = side == Side::Left ? "left" : "right";
    if (!name.starts_with(prefix)) return std::nullopt;
    name.remove_prefix(prefix.size());
    // VRM 1 renamed the thumb's proximal and intermediate bones to metacarpal and proximal.
    if (version == VrmVersion::Zero && name == "ThumbProximal") return Role{Part::Thumb1, side};
    for (const auto& [word, part] : kVrmSideBones) {
        if (name == word) return Role{part, side};
    }
    return std::nullopt;
}

void declare_role(std::optional<Role> role, const Json& entry, const NodeTree& tree, Model& model) {
    const Json& node = member(entry, "node");
    // Exporters write -1 for a bone that the avatar lacks.
    if (!role || !node.is_number() || node.get<double>() < 0) return;
    if (node.get<double>() >= tree.nodes.size())
        refuse("its VRM humanoid names node " + node.dump() + ", which does not exist");
    model.declared_roles.emplace(*role, tree.nodes[node.get<std::size_t>()].bone);
}

const Json& human_bones(const Json& vrm) {
    return member(member(vrm, "humanoid"), "humanBones");
}

/// An animation has no mesh to show how far its soles lie below its joints, but its T pose stands at height
/// 0.
void end_feet_on_ground(Model& model) {
    if (!model.declared_roles.contains({Part::Hips})) return;
    const double hip_height = model.skeleton.rest_position(model.declared_roles.at({Part::Hips})).y();
    std::vector<Bone> bones = model.skeleton.bones();
    for (const auto& [role, bone] : model.declared_roles) {
        if ((role.part != Part::Foot && role.part != Part::Toe) || !model.skeleton.children(bone).empty())
            continue;
        const WorldTransform& world = model.skeleton.rest_world()[bone];
        const double ahead = (role.part == Part::Foot ? 0.2 : 0.06) * hip_height;
        if (world.position.y() > 0 && world.position.y() < hip_height / 2)
            bones[bone].tail = world.point_to_local(horizontal(world.position) + ahead * Vec3::UnitZ());
    }
    model.skeleton = Skeleton(std::move(bones));
}

}  // namespace

std::string vrm_name_of(Role role) {
    for (const auto& [word, part] : kVrmCentreBones) {
        if (role.part == part) return std::string(word);
    }
    for (const auto& [word, part] : kVrmSideBones) {
        if (role.part == part) return std::string(role.side == Side::Left ? "left" : "right").append(word);
    }
    return {};
}

void read_metadata(const File& file, const NodeTree& tree, Model& model) {
    const Json& extensions = member(file.json, "extensions");
    // An avatar and a file of animation describe their humanoids alike.
    const char* newest = member(extensions, "VRMC_vrm").is_object() ? "VRMC_vrm" : "VRMC_vrm_animation";
    if (const Json& vrm = member(extensions, newest); vrm.is_object()) {
        model.declared_forward = Vec3::UnitZ();
        for (const auto& entry : human_bones(vrm).items())
            declare_role(vrm_role(entry.key(), VrmVersion::One), entry.value(), tree, model);
        if (!member(extensions, "VRMC_vrm").is_object()) end_feet_on_ground(model);
    } else if (const Json& old_vrm = member(extensions, "VRM"); old_vrm.is_object()) {
        model.declared_forward = -Vec3::UnitZ();
        for (const Json& entry : human_bones(old_vrm))
            declare_role(vrm_role(text_of(member(entry, "bone")), VrmVersion::Zero), entry, tree, model);
    } else {
        const Json& ours = member(member(member(file.json, "asset"), "extras"), "animspec");
        const std::optional<Vec3> forward = vector_in(member(ours, "forward"));
        if (forward && forward->norm() > 1e-6) model.declared_forward = forward->normalized();
    }
}

}  // namespace animspec::gltf
