#include "cli/options.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace animspec::cli {
namespace {

/// `names` are the first few of `Format`, in its order.
Option format_option_among(const std::vector<std::string>& names, Format& format) {
    const auto store = [&format, names](const std::string& word) {
        format = static_cast<Format>(std::find(names.begin(), names.end(), word) - names.begin());
    };
    return {"--format", "", "How to report. Machine formats go to standard output",
            Option::Text{store, names}};
}

}  // namespace

Path side_file_named(const std::string& file, const std::string& what_it_is) {
    const std::string extension = extension_of(file);
    if (file.empty() || is_model_file(file) || extension == ".py" || extension == ".toml" ||
        extension == ".blend")
        throw UsageError(what_it_is + ", and will not be written to " + in_quotes(file));
    return file;
}

Path depfile_named(const std::string& file) {
    return side_file_named(file, "a depfile is a rule for Make");
}

Option format_option(Format& format) {
    return format_option_among({"text", "json"}, format);
}

Option diagnostic_format_option(Format& format) {
    return format_option_among({"text", "json", "sarif", "github"}, format);
}

std::vector<Option> reporting_options(Format& format, std::optional<Path>& report) {
    const auto store_report = [&report](const std::string& file) {
        report = side_file_named(file, "the report is a JSON file");
    };
    return {diagnostic_format_option(format),
            {"--report", "FILE", "Write the validation report, as JSON, whether or not the run passes",
             Option::Text{store_report}}};
}

Option overwrite_option(CompileOptions& options) {
    return {"--overwrite", "", "Replace files that animspec did not write, though never an input",
            Option::Flag{[&options] { options.overwrite = true; }}};
}

Option no_exec_option(script::Limits& limits) {
    return {"--no-exec", "", "Run no code: refuse any spec that is not plain data",
            Option::Flag{[&limits] { limits.exec = script::Limits::Exec::Never; }}};
}

std::vector<Option> spec_options(CompileOptions& options) {
    const auto store_axes = [&options](const std::string& word) {
        options.axes = word == "local" ? Axes::Local : Axes::Anatomical;
    };
    return {
        {"--rig", "RIG",
         "A .glb, .gltf, .vrm, .fbx, .bvh, character spec or builtin:NAME, in place of the spec's own",
         Option::Text{[&options](const std::string& rig) { options.rig = rig; }}},
        {"--axes", "", "What pitch, yaw and roll turn about, in place of the spec's choice",
         Option::Text{store_axes, {"anatomical", "local"}}},
        {"--strict", "", "Fail on warnings", Option::Flag{[&options] { options.strict = true; }}},
        {"--timeout", "SECONDS", "How long a spec's Python may run (default 10)",
         Option::Number{[&options](double seconds) { options.limits.timeout_seconds = seconds; },
                        script::Limits::kShortestTimeout, script::Limits::kLongestTimeout}},
        no_exec_option(options.limits),
    };
}

std::vector<Option> output_options(CompileOptions& options) {
    const auto store_target = [&options](const std::string& word) {
        options.target = static_cast<Engine>(std::find(kEngineNames.begin(), kEngineNames.end(), word) -
                                             kEngineNames.begin());
    };
    return {
        {"--tolerance", "MM",
         "The most that key reduction may move any joint (default 0.1); 0 keeps every frame",
         Option::Number{[&options](double mm) { options.tolerance_mm = mm; }, 0, kLargestToleranceMm}},
        {"--optimize", "",
         "Take longer to write the fewest bytes of keys: 16-bit rotations, shared times and, for --target "
         "three, splines",
         Option::Flag{[&options] { options.optimize = true; }}},
        {"--no-mesh", "", "Write only the node tree, the skin and the new clips",
         Option::Flag{[&options] { options.mesh = false; }}},
        {"--key-all", "", "Key every joint, not only those that the spec moves or names",
         Option::Flag{[&options] { options.key_all = true; }}},
        {"--target", "", "Follow an engine's conventions for looping and additive clips",
         Option::Text{store_target, std::vector<std::string>(kEngineNames.begin(), kEngineNames.end())}},
        {"--rest-clip", "", "Also write a one-frame clip, RESET, that holds the keyed channels at rest",
         Option::Flag{[&options] { options.rest_clip = true; }}},
    };
}

void append(std::vector<Option>& options, std::vector<Option> more) {
    std::move(more.begin(), more.end(), std::back_inserter(options));
}

}  // namespace animspec::cli
