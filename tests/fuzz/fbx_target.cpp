// Any bytes as an FBX: they are refused with a `Failure`, or give an asset that can be written.
#include <cmath>

#include "base/diagnostic.hpp"
#include "formats/fbx/fbx.hpp"
#include "formats/gltf/asset.hpp"
#include "fuzz/target.hpp"

namespace animspec::fuzz {
namespace {

template <class Numbers>
bool are_finite(const Numbers& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

void check_keys(const auto& track) {
    expect(!track.times.empty() && are_finite(track.times) && are_finite(track.values), "keys are finite");
    expect(std::adjacent_find(track.times.begin(), track.times.end(), std::greater_equal<>()) ==
               track.times.end(),
           "times rise");
}

void check_surface(const AssetSurface& surface, const Skeleton& skeleton) {
    for (const std::uint32_t index : surface.indices)
        expect(index < surface.vertices.size(), "corners are vertices");
    for (const SkinnedVertex& vertex : surface.vertices) {
        expect(are_finite(vertex.position) && are_finite(vertex.normal) && are_finite(vertex.weights),
               "vertices are finite");
        for (std::size_t slot = 0; slot < 4; ++slot)
            expect(vertex.weights[slot] == 0 || skeleton.bones().at(vertex.bones[slot]).is_joint,
                   "weights are of joints");
    }
}

void convert(std::string_view bytes) {
    ReadLog reads;
    Asset asset = fbx::read_asset(bytes, "/nonexistent/rig.fbx", reads);
    for (const Animation& clip : asset.clips) {
        for (const Track& track : clip.tracks) check_keys(track);
        for (const MorphTrack& track : clip.morphs) check_keys(track);
    }
    for (const AssetMesh& mesh : asset.meshes) {
        for (const AssetSurface& surface : mesh.surfaces) check_surface(surface, asset.body.skeleton);
    }
    gltf::asset_to_glb(std::move(asset));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        convert(text_of(data, size));
    } catch (const Failure& failure) {
        expect(!failure.diagnostic().message.empty(), "a refusal gives its cause");
    }
    return 0;
}

}  // namespace animspec::fuzz
