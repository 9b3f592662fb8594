#include <algorithm>
#include <memory>

#include "animspec/base/text.hpp"
#include "animspec/build/depfile.hpp"
#include "animspec/build/output.hpp"
#include "animspec/build/project.hpp"
#include "animspec/build/validation_report.hpp"
#include "cli/heap.hpp"
#include "cli/options.hpp"

namespace animspec::cli {
namespace {

struct CompileArguments {
    std::vector<std::string> files;
    CompileOptions options;
    std::optional<Path> report;
    std::optional<Path> depfile;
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
    const std::string extension = extension_of(files.back());
    if (extension == ".py" || extension == ".gltf" || extension == ".fbx" || extension == ".bvh" ||
        extension == ".blend" || extension == ".toml") {
        throw UsageError("the output is a GLB file, and will not be written to " + in_quotes(files.back()));
    }
    for (const std::string& file : files) {
        if (arguments.depfile && full_path(*arguments.depfile) == full_path(file))
            throw UsageError("the depfile would overwrite " + in_quotes(file));
    }
}

/// The rig and the project's file are known only once the spec has been read.
void protect_inputs(const Path& depfile, const Compilation& compilation) {
    for (const FileRead& file : compilation.files_read) {
        if (is_file(depfile) && is_same_file(file.path, depfile))
            throw UsageError("the depfile would overwrite " + in_quotes(depfile.string()));
    }
}

std::string summary_of(const Animation& animation, const Clip& clip) {
    std::size_t keys = 0;
    for (const Track& track : animation.tracks) keys += track.times.size();
    return in_quotes(animation.name) + " (" + count_of(clip.last_frame(), "frame") +
           (clip.loop ? ", looping, " : ", ") + count_of(animation.tracks.size(), "track") + ", " +
           count_of(keys, "key") + ")";
}

void write_report(const Path& path, const CompileArguments& arguments, const Compilation& compilation) {
    write_validation_report(path, checked_clips(arguments.files.front(), compilation),
                            compilation.diagnostics);
}

/// A device such as /dev/null has nothing beside it.
bool wants_report_beside(const Path& out, const Compilation& compilation) {
    std::error_code ignored;
    if (std::filesystem::exists(out, ignored) && !is_file(out)) return false;
    return std::any_of(compilation.clips.begin(), compilation.clips.end(), [](const CompiledClip& clip) {
        return asks_for_report(clip) && !clip.baked.clip.poses.empty();
    });
}

void write_reports(const CompileArguments& arguments, const Compilation& compilation) {
    const Path out = arguments.files.back();
    if (arguments.report) write_report(*arguments.report, arguments, compilation);
    if (wants_report_beside(out, compilation)) write_report(report_beside(out), arguments, compilation);
}

/// The GLB is packed first and written last, so that no failure leaves a new one. Returns a line that
/// says what was written.
std::string write_output(const CompileArguments& arguments, const Compilation& compilation) {
    if (compilation.failed()) {
        write_reports(arguments, compilation);
        return {};
    }
    const std::vector<Animation> animations = reduce_clips(compilation, arguments.options);
    const gltf::GlbBytes glb = compilation.document->to_glb_pieces(animations, {arguments.options.mesh});
    write_reports(arguments, compilation);
    if (arguments.depfile)
        write_file_atomically(*arguments.depfile,
                              depfile_text(arguments.files.back(), compilation.files_read));
    write_file_atomically(arguments.files.back(), glb.pieces());
    std::vector<std::string> summaries;
    for (std::size_t i = 0; i < compilation.clips.size(); ++i)
        summaries.push_back(summary_of(animations[i], compilation.clips[i].baked.clip));
    if (arguments.options.rest_clip) summaries.push_back(in_quotes(animations.back().name));
    return "wrote " + printable(arguments.files.back()) + ": " + join(summaries, ", ") + "\n";
}

int run_compile(CompileArguments& arguments) {
    check_files(arguments);
    Compilation& compilation =
        kept_until_exit(compile_in_project(arguments.files.front(), arguments.options));
    if (arguments.depfile) protect_inputs(*arguments.depfile, compilation);
    std::string summary;
    Diagnostics late;
    capture_failure({}, late, [&] { summary = write_output(arguments, compilation); });
    if (late.has_errors()) {
        compilation.diagnostics.append(late);
        // No report may say that this run passed. If one cannot be written, the run has failed already.
        capture_failure({}, late, [&] { write_reports(arguments, compilation); });
    }
    print_diagnostics(compilation.diagnostics, arguments.format);
    if (arguments.format == Format::Text) {
        print_output(summary);
        if (compilation.failed() && !compilation.diagnostics.has_errors())
            print_error("animspec: warnings fail in strict mode, so no GLB was written\n");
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
    append(command.options, reporting_options(arguments->format, arguments->report));
    command.options.push_back({"--depfile", "FILE", "Write the list of files read, for Make or Ninja",
                               Option::Text{[store = &arguments->depfile](const std::string& path) {
                                   *store = depfile_named(path);
                               }}});
    return command;
}

}  // namespace animspec::cli
