#include <memory>

#include "base/text.hpp"
#include "cli/options.hpp"
#include "project/output_guard.hpp"
#include "project/validate.hpp"

namespace animspec::cli {
namespace {

struct ValidateArguments {
    std::vector<std::string> paths;
    CompileOptions options;
    std::optional<Path> report;
    Format format = Format::Text;
};

std::string closing_line(const Validation& validation, bool failed) {
    const Diagnostics& found = validation.diagnostics;
    const char* verdict = found.has_errors() ? "failed" : "failed in strict mode";
    return std::string(failed ? verdict : "passed") + ": " + count_of(validation.files, "file") + ", " +
           count_of(validation.clips.size(), "clip") + ", " +
           count_of(found.count(Severity::Error), "error") + ", " +
           count_of(found.count(Severity::Warning), "warning") + ", " +
           count_of(found.count(Severity::Note), "note") + "\n";
}

int run_validate(const ValidateArguments& arguments) {
    Validation validation = validate({arguments.paths.begin(), arguments.paths.end()}, arguments.options);
    if (const std::optional<Path>& report = arguments.report) {
        capture_failure({}, validation.diagnostics, [&] {
            OutputGuard(arguments.options, validation.reads.files()).check(*report, is_own_report);
            write_file_atomically(*report, report_text(validation.clips, validation.diagnostics));
        });
    }
    const bool failed = validation.failures > 0 || validation.diagnostics.has_errors();
    print_diagnostics(validation.diagnostics, arguments.format);
    if (arguments.format == Format::Text) print_output(closing_line(validation, failed));
    return failed ? kFailed : kSuccess;
}

}  // namespace

Command validate_command() {
    const auto arguments = std::make_shared<ValidateArguments>();
    return Command{
        "validate",
        "Check specs, folders of specs and GLB clips, and write no GLB",
        "  animspec validate specs --strict\n"
        "  animspec validate specs --strict --format github\n"
        "  animspec validate walk.glb --rig hero.glb --report walk.json",
        {{"paths", "PATH",
          "Specs, folders to search for *.spec.py, and .glb, .gltf, .vrm, .vrma, .fbx or .bvh files",
          Option::Texts{&arguments->paths}, true}},
        [arguments] { return run_validate(*arguments); }}
        .with({spec_options(arguments->options),
               output_options(arguments->options),
               {format_option(arguments->format, true), report_option(arguments->report),
                overwrite_option(arguments->options)}});
}

}  // namespace animspec::cli
