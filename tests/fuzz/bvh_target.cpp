// Any bytes as a BVH: they are refused with their line, or give a rig and a clip that can be written.
#include <functional>

#include "base/diagnostic.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/gltf/asset.hpp"
#include "fuzz/target.hpp"

namespace animspec::fuzz {
namespace {

void check_asset(Asset asset) {
    for (const Animation& clip : asset.clips) {
        for (const Track& track : clip.tracks) {
            expect(track.values.size() == track.times.size() * track.width(), "each time has a key");
            expect(std::adjacent_find(track.times.begin(), track.times.end(), std::greater_equal<>()) ==
                       track.times.end(),
                   "times rise");
        }
    }
    try {
        gltf::asset_to_glb(std::move(asset));
    } catch (const Failure& failure) {
        // Scales multiply down a chain, and may leave the range of a float.
        expect(!failure.diagnostic().message.empty(), "a refusal gives its cause");
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        check_asset(bvh::read_asset(text_of(data, size), "take.bvh"));
    } catch (const Failure& failure) {
        expect(failure.diagnostic().span.line >= 1, "a refusal gives its line");
    }
    return 0;
}

}  // namespace animspec::fuzz
