#include "cli/options.hpp"

namespace animspec::cli {

Option format_option(Format& format) {
    const auto store = [&format](const std::string& word) {
        format = word == "json" ? Format::Json : Format::Text;
    };
    return {"--format", "", "How to report. Machine formats go to standard output",
            Option::Text{store, {"text", "json"}}};
}

std::vector<Option> spec_options(CompileOptions& options) {
    const auto store_axes = [&options](const std::string& word) {
        options.axes = word == "local" ? Axes::Local : Axes::Anatomical;
    };
    return {
        {"--rig", "RIG", "A .glb, .gltf, .vrm, character spec or builtin:NAME, in place of the spec's own",
         Option::Text{[&options](const std::string& rig) { options.rig = rig; }}},
        {"--axes", "", "What pitch, yaw and roll turn about, in place of the spec's choice",
         Option::Text{store_axes, {"anatomical", "local"}}},
        {"--strict", "", "Fail on warnings", Option::Flag{[&options] { options.strict = true; }}},
        {"--timeout", "SECONDS", "How long a spec's Python may run (default 10)",
         Option::Number{[&options](double seconds) { options.limits.timeout_seconds = seconds; }, 0.001,
                        86400}},
    };
}

std::vector<Option> output_options(CompileOptions& options) {
    return {
        {"--tolerance", "MM",
         "The most that key reduction may move any joint (default 0.1); 0 keeps every frame",
         Option::Number{[&options](double mm) { options.tolerance_mm = mm; }, 0, 1e6}},
        {"--no-mesh", "", "Write only the node tree, the skin and the new clips",
         Option::Flag{[&options] { options.mesh = false; }}},
        {"--key-all", "", "Key every joint, not only those that the spec moves or names",
         Option::Flag{[&options] { options.key_all = true; }}},
    };
}

void append(std::vector<Option>& options, std::vector<Option> more) {
    std::move(more.begin(), more.end(), std::back_inserter(options));
}

}  // namespace animspec::cli
