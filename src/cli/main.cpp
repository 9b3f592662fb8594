#include "cli/command.hpp"
#include "cli/heap.hpp"
#include "cli/print.hpp"
#include "formats/gltf/asset.hpp"
#include "formats/import/import.hpp"
#include "formats/import/worker.hpp"
#include "script/launch.hpp"

using namespace animspec;

namespace {

/// The program is its own worker for FBX and BVH files.
std::string import_as_glb(std::string_view bytes, const Path& path, ReadLog& reads) {
    const std::optional<importing::Format> format = importing::format_of(bytes, path);
    if (!format) throw Failure(Code::InvalidRig, "it is neither FBX nor BVH");
    return gltf::asset_to_glb(importing::read_asset(bytes, *format, path, reads));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 3 && argv[1] == importing::kWorkerArgument)
        return importing::serve_conversion(argv[2], import_as_glb);
    if (const auto status = script::run_spawned_server(argc, argv)) return *status;
    cli::prepare_heap();
    return cli::reporting_failure(cli::Format::Text, [&] {
        const int status = cli::parse_and_run(argc, argv);
        cli::check_standard_output();
        return status;
    });
}
