#include "authoring/decompile.hpp"
#include "base/text.hpp"
#include "cli/new_spec.hpp"
#include "cli/options.hpp"
#include "platform/files.hpp"

namespace animspec::cli {
namespace {

struct DecompileArguments {
    std::string clip;
    std::string output;
    std::optional<double> tolerance_mm;
    CompileOptions options;
};

/// A rig in centimetres, or a giant, is allowed as much for its size as a person.
double usual_tolerance(const Body& body) {
    constexpr double kTolerance = 0.01;
    return body.scale() > 3 ? kTolerance * body.scale() : kTolerance;
}

int write_decompiled(DecompileArguments& arguments) {
    check_is_new(arguments.output, arguments.options.limits);
    Workspace workspace;
    const PlayedFile played = play_file(arguments.clip, arguments.options, workspace);
    if (played.compilation.diagnostics.has_errors()) {
        print_diagnostics(played.compilation.diagnostics, Format::Text);
        return kFailed;
    }
    const double tolerance = arguments.tolerance_mm ? *arguments.tolerance_mm / 1000
                                                    : usual_tolerance(*played.compilation.clips.front().rig);
    const Decompiled spec =
        decompile(played, rig_from(played.rig, arguments.output), tolerance, arguments.options, workspace);
    if (spec.error > tolerance) {
        const bool is_measured = spec.error < 1e9;
        throw Failure(
            Code::InvalidValue,
            "no spec was found that is within " + format_number(1000 * tolerance) + " mm of this clip",
            is_measured ? "pass --tolerance " + format_number(std::ceil(1000 * spec.error))
                        : "`animspec inspect` shows whether its bones have names of their own");
    }
    write_file_atomically(arguments.output, spec.text);
    print_output("wrote " + printable(arguments.output) + ": " +
                 count_of(std::ranges::count(spec.text, '\n'), "line") + ", within " +
                 format_number(1000 * spec.error, 1) + " mm of " + in_quotes(played.clip_name) + "\n");
    return kSuccess;
}

int run_decompile(DecompileArguments& arguments) {
    if (extension_of(arguments.output) != ".py")
        throw UsageError("decompile writes a spec, such as walk.spec.py, and not " +
                         in_quotes(arguments.output));
    return reporting_failure(Format::Text, [&arguments] { return write_decompiled(arguments); });
}

}  // namespace

Command decompile_command() {
    const auto arguments = std::make_shared<DecompileArguments>();
    return {
        "decompile",
        "Write a clip as a spec that you can edit",
        "  animspec decompile library.glb#Punch punch.spec.py\n"
        "  animspec decompile take.bvh take.spec.py --tolerance 25",
        {{"clip", "FILE", "A glTF, FBX or BVH file, with #CLIP if it has several", text_into(arguments->clip),
          true},
         {"output", "SPEC", "The spec to write, which must not exist", text_into(arguments->output), true},
         {"--tolerance", "MM", "How far any joint may be from the clip (default 10); more gives fewer poses",
          number_into(arguments->tolerance_mm, 0.01, kLargestToleranceMm)},
         no_exec_option(arguments->options.limits)},
        [arguments] { return run_decompile(*arguments); }};
}

}  // namespace animspec::cli
