#include "compile/import_worker.hpp"

#include "base/diagnostic.hpp"
#include "formats/gltf/asset.hpp"
#include "formats/import/import.hpp"
#include "formats/import/worker.hpp"

namespace animspec {

std::optional<int> run_import_worker(int argc, char** argv) {
    if (argc != 3 || argv[1] != importing::kWorkerArgument) return std::nullopt;
    return importing::serve_conversion(argv[2], [](std::string_view bytes, const Path& path, ReadLog& reads) {
        const std::optional<importing::Format> format = importing::format_of(bytes, path);
        if (!format) throw Failure(Code::InvalidRig, "it is neither FBX nor BVH");
        return gltf::asset_to_glb(importing::read_asset(bytes, *format, path, reads));
    });
}

}  // namespace animspec
