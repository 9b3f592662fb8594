#include "formats/gltf/requirements.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace animspec::gltf {
namespace {

constexpr const char* kExportAsVersion2 = "export the rig as glTF 2.0 (.glb)";

/// The starts of the names of extensions that are read here, or that change neither the skeleton nor where
/// its data lies, so that a file stays whole when they are copied.
constexpr auto kKnownExtensions = std::to_array<std::string_view>(
    {"KHR_materials_", "EXT_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_dds", "MSFT_packing_",
     "KHR_lights_", "EXT_lights_", "KHR_xmp", "KHR_techniques_webgl", "KHR_mesh_quantization",
     "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression",
     "EXT_mesh_gpu_instancing", "KHR_animation_pointer", "KHR_node_visibility", "MSFT_lod", "VRM"});

/// Some exporters write a number.
std::string version_in(const Json& asset, std::string_view key) {
    const Json& stated = member(asset, key);
    return stated.is_number() ? stated.dump() : std::string(text_of(stated));
}

void check_version(const Json& asset) {
    const std::string version = version_in(asset, "version");
    if (version != "2" && !version.starts_with("2.")) {
        refuse(version.starts_with('1') ? "it is glTF 1, not glTF 2"
                                        : "its glTF version is " + in_quotes(version) + ", not 2",
               kExportAsVersion2);
    }
    const std::string least = version_in(asset, "minVersion");
    if (!least.empty() && least != "2" && least != "2.0" && !least.starts_with("1."))
        refuse("it needs a reader of glTF " + in_quotes(least) + ", and animspec reads 2.0",
               kExportAsVersion2);
}

}  // namespace

void check_requirements(const Item& root) {
    if (!root["asset"].is_object()) refuse("it is JSON but not glTF: it has no \"asset\"");
    check_version(root["asset"]);
    for (const Json& required : root["extensionsRequired"]) {
        const std::string_view name = text_of(required);
        if (std::none_of(kKnownExtensions.begin(), kKnownExtensions.end(),
                         [name](std::string_view start) { return name.starts_with(start); })) {
            refuse("it requires the extension " + in_quotes(name) + ", which animspec does not know",
                   "export the rig without that extension");
        }
    }
}

}  // namespace animspec::gltf
