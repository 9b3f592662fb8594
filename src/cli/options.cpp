#include "cli/options.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"

namespace animspec::cli {

Option::Text side_file_into(std::optional<Path>& place, const char* what_it_is) {
    return {[&place, what_it_is](const std::string& file) {
        if (file.empty() || is_model_file(file) ||
            contains(std::array{".py", ".toml", ".blend"}, extension_of(file)))
            throw UsageError(what_it_is + (", and will not be written to " + in_quotes(file)));
        place = file;
    }};
}

Option format_option(Format& format, bool for_ci) {
    std::vector<std::string> names{"text", "json", "sarif", "github"};
    if (!for_ci) names.resize(2);
    return {"--format", "", "How to report. Machine formats go to standard output",
            choice_into<Format>(format, names)};
}

Option report_option(std::optional<Path>& report) {
    return {"--report", "FILE", "Write the validation report, as JSON, whether or not the run passes",
            side_file_into(report, "the report is a JSON file")};
}

Option overwrite_option(CompileOptions& options) {
    return {"--overwrite", "", "Replace files that animspec did not write, though never an input",
            setting(options.overwrite)};
}

Option no_exec_option(script::Limits& limits) {
    return {"--no-exec", "", "Run no code: refuse any spec that is not plain data",
            setting(limits.exec, script::Limits::Exec::Never)};
}

Options spec_options(CompileOptions& options) {
    return {
        {"--rig", "RIG",
         "A .glb, .gltf, .vrm, .fbx, .bvh, character spec or builtin:NAME, in place of the spec's own",
         text_into(options.rig)},
        {"--axes", "", "What pitch, yaw and roll turn about, in place of the spec's choice",
         choice_into<Axes>(options.axes, {"anatomical", "local"})},
        {"--strict", "", "Fail on warnings", setting(options.strict)},
        {"--timeout", "SECONDS", "How long a spec's Python may run (default 10)",
         number_into(options.limits.timeout_seconds, script::Limits::kShortestTimeout,
                     script::Limits::kLongestTimeout)},
        no_exec_option(options.limits),
    };
}

Options output_options(CompileOptions& options) {
    return {
        {"--tolerance", "MM",
         "The most that key reduction may move any joint (default 0.1); 0 keeps every frame",
         number_into(options.tolerance_mm, 0, kLargestToleranceMm)},
        {"--optimize", "",
         "Take longer to write the fewest bytes of keys: 16-bit rotations, shared times and, for --target "
         "three, splines",
         setting(options.optimize)},
        {"--compress", "", "Compress the keys with EXT_meshopt_compression, within the tolerance",
         setting(options.compress)},
        {"--no-mesh", "", "Write only the node tree, the skin and the new clips",
         setting(options.mesh, false)},
        {"--key-all", "", "Key every joint, not only those that the spec moves or names",
         setting(options.key_all)},
        {"--target", "", "Follow an engine's conventions for looping and additive clips",
         choice_into<Engine>(options.target, {kEngineNames.begin(), kEngineNames.end()})},
        {"--rest-clip", "", "Also write a one-frame clip, RESET, that holds the keyed channels at rest",
         setting(options.rest_clip)},
    };
}

}  // namespace animspec::cli
