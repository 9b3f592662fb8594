// An output names animspec as its generator, in its first bytes. Any editor that saves it names itself there.
#include "formats/gltf/signature.hpp"

#include "formats/gltf/document.hpp"

namespace animspec::gltf {

Json signed_asset(const Json& asset) {
    std::string generator(text_of(member(asset, "generator")));
    if (!generator.starts_with("animspec"))
        generator.insert(0, generator.empty() ? "animspec" : "animspec, from ");
    Json result{{"generator", generator}};
    for (const auto& entry : asset.items()) {
        if (entry.key() != "generator") result[entry.key()] = entry.value();
    }
    return result;
}

bool is_own_glb(const Path& path) {
    constexpr std::size_t kChunkTypeAt = 16;
    constexpr std::string_view kSigned = R"(JSON{"asset":{"generator":"animspec)";
    const std::string start = read_start(path, kChunkTypeAt + kSigned.size());
    return start.starts_with("glTF") && start.ends_with(kSigned);
}

}  // namespace animspec::gltf
