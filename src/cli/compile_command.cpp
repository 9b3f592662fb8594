#include <memory>

#include "animspec/base/text.hpp"
#include "animspec/build/output.hpp"
#include "cli/options.hpp"

namespace animspec::cli {
namespace {

struct CompileArguments {
    std::vector<std::string> files;
    CompileOptions options;
    Format format = Format::Text;
};

void check_files(CompileArguments& arguments) {
    const std::vector<std::string>& files = arguments.files;
    if (files.size() < 2 || files.size() > 3)
        throw UsageError("compile takes SPEC OUT.glb, or SPEC RIG OUT.glb");
    if (files.size() == 3 && arguments.options.rig)
        throw UsageError("the rig is given twice, as an argument and with --rig");
    if (files.size() == 3) arguments.options.rig = files[1];
    // A slip here would overwrite the user's own source.
    const std::string extension = to_lower(Path(files.back()).extension().string());
    if (extension == ".py" || extension == ".gltf" || extension == ".fbx" || extension == ".blend") {
        throw UsageError("the output is a GLB file, and will not be written to " + in_quotes(files.back()));
    }
}

std::string summary_of(const Animation& animation, const Clip& clip) {
    std::size_t keys = 0;
    for (const Track& track : animation.tracks) keys += track.times.size();
    return in_quotes(animation.name) + " (" + count_of(clip.last_frame(), "frame") +
           (clip.loop ? ", looping, " : ", ") + count_of(animation.tracks.size(), "track") + ", " +
           count_of(keys, "key") + ")";
}

/// Returns a line that says what was written.
std::string write_output(const Compilation& compilation, const CompileOptions& options, const Path& out) {
    const std::vector<Animation> animations = reduce_clips(compilation, options);
    write_file_atomically(out, compilation.document->to_glb(animations, {options.mesh}));
    std::vector<std::string> summaries;
    for (std::size_t i = 0; i < animations.size(); ++i)
        summaries.push_back(summary_of(animations[i], compilation.clips[i].baked.clip));
    return "wrote " + printable(out.string()) + ": " + join(summaries, ", ") + "\n";
}

int run_compile(CompileArguments& arguments) {
    check_files(arguments);
    Compilation compilation = compile(arguments.files.front(), arguments.options);
    std::string summary;
    try {
        if (!compilation.failed())
            summary = write_output(compilation, arguments.options, arguments.files.back());
    } catch (const Failure& failure) {
        compilation.diagnostics.add(failure.diagnostic());
    }
    print_diagnostics(compilation.diagnostics, arguments.format);
    if (arguments.format == Format::Text) {
        print_output(summary);
        if (compilation.failed() && !compilation.diagnostics.has_errors())
            print_error("animspec: warnings fail in strict mode, so nothing was written\n");
    }
    return compilation.failed() ? kFailed : kSuccess;
}

}  // namespace

Command compile_command() {
    const auto arguments = std::make_shared<CompileArguments>();
    Command command{"compile",
                    "Compile one spec to one GLB",
                    "  animspec compile specs/patch_idle.spec.py out.glb\n"
                    "  animspec compile walk.spec.py hero.glb generated/walk.glb\n"
                    "  animspec compile walk.spec.py walk.glb --rig hero.vrm --no-mesh --strict",
                    {{"files", "SPEC [RIG] OUT.glb",
                      "The spec, a rig in place of its own if you like, and the file to write",
                      Option::Texts{&arguments->files}}},
                    [arguments] { return run_compile(*arguments); }};
    append(command.options, spec_options(arguments->options));
    append(command.options, output_options(arguments->options));
    command.options.push_back(format_option(arguments->format));
    return command;
}

}  // namespace animspec::cli
