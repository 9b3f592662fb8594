#include "formats/gltf/vrm_animation.hpp"

#include "body/face.hpp"
#include "formats/gltf/document.hpp"
#include "formats/gltf/metadata.hpp"

namespace animspec::gltf {

std::string vrm_animation_bytes(const VrmAnimationNodes& nodes, const Animation& clip) {
    const auto triple = [](const Vec3& vector) { return Json(to_floats(vector)); };
    const Skeleton& skeleton = nodes.skeleton;
    Json items = Json::array();
    Json roots = Json::array();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        items.push_back({{"name", ""}, {"translation", triple(skeleton[bone].rest.translation)}});
        if (!skeleton.children(bone).empty()) items.back()["children"] = skeleton.children(bone);
        if (skeleton.parent(bone) == kNoBone) roots.push_back(bone);
    }
    Json extension{{"specVersion", "1.0"}};
    for (const auto& [role, bone] : nodes.roles) {
        items[bone]["name"] = vrm_name_of(role);
        extension["humanoid"]["humanBones"][vrm_name_of(role)]["node"] = bone;
    }
    for (const auto& [name, bone] : nodes.expressions) {
        items[bone]["name"] = "expression_" + as_utf8(name);
        extension["expressions"][is_standard_expression(name) ? "preset" : "custom"][as_utf8(name)]["node"] =
            bone;
    }
    if (nodes.gaze != kNoBone) {
        items[nodes.gaze]["name"] = "lookAt";
        extension["lookAt"] = {{"node", nodes.gaze}, {"offsetFromHeadBone", triple(nodes.eyes)}};
    }
    Json file{{"asset", {{"version", "2.0"}}}, {"scene", 0}, {"nodes", std::move(items)}};
    file["scenes"][0]["nodes"] = std::move(roots);
    file["extensionsUsed"].push_back("VRMC_vrm_animation");
    file["extensions"]["VRMC_vrm_animation"] = std::move(extension);
    return Document::parse(file.dump(), clip.name).to_glb({clip});
}

}  // namespace animspec::gltf
