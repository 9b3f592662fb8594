#include <memory>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/heap.hpp"
#include "cli/options.hpp"
#include "compile/in_place.hpp"
#include "compile/output.hpp"
#include "compile/vrm_output.hpp"
#include "project/depfile.hpp"
#include "project/output_guard.hpp"
#include "project/project.hpp"
#include "project/validation_report.hpp"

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
    arguments.options.format = format_named_by(files.back());
    // A slip here would overwrite the user's own source.
    if (contains(std::array{".py", ".gltf", ".fbx", ".bvh", ".blend", ".toml"}, extension_of(files.back()))) {
        throw UsageError("the output is a GLB file, and will not be written to " + in_quotes(files.back()));
    }
}

std::string summary_of(const Animation& animation, const Clip& clip) {
    std::size_t keys = 0;
    for (const Track& track : animation.tracks) keys += track.times.size();
    const std::size_t morphs = clip.morphs().size();
    return in_quotes(animation.name) + " (" + count_of(clip.last_frame(), "frame") +
           (clip.loop ? ", looping, " : ", ") + count_of(animation.tracks.size(), "track") + ", " +
           count_of(keys, "key") + (morphs > 0 ? ", " + count_of(morphs, "morph") : "") + ")";
}

/// A device such as /dev/null has nothing beside it.
bool has_place_beside(const Path& out) {
    std::error_code ignored;
    return is_file(out) || !std::filesystem::exists(out, ignored);
}

bool wants_report(const Compilation& compilation) {
    return std::ranges::any_of(compilation.clips, [](const CompiledClip& clip) {
        return asks_for_report(clip.spec) && clip.baked.clip.frame_count() > 0;
    });
}

/// With no rig on the command line, a file that is in the way was probably meant as one.
std::string what_was_meant(const CompileArguments& arguments) {
    if (arguments.options.rig) return "choose another name for the output";
    const std::string& out = arguments.files.back();
    return "if it is the rig, the command has lost its OUT: `animspec compile " + arguments.files.front() +
           " " + out + " OUT.glb`, where OUT.glb may be the rig again";
}

/// Adds an error for each output that may not be written. Returns the places of the reports that may.
std::vector<Path> check_outputs(const CompileArguments& arguments, Compilation& compilation) {
    const Path out = arguments.files.back();
    OutputGuard guard(arguments.options, compilation.files_read);
    std::vector<Path> reports;
    const auto add_report = [&](const Path& path, const std::string& meant) {
        guard.check(path, is_own_report, meant);
        reports.push_back(path);
    };
    const auto attempt = [&](const std::function<void()>& check) {
        capture_failure({}, compilation.diagnostics, check);
    };
    if (arguments.report) attempt([&] { add_report(*arguments.report, "choose another name"); });
    if (arguments.depfile) attempt([&] { guard.check(*arguments.depfile, is_own_depfile); });
    attempt([&] {
        if (is_in_place(out, arguments.options)) {
            guard.check_links(out);
            check_in_place(out, arguments.options, compilation);
        } else {
            guard.check(out, gltf::is_own_glb, what_was_meant(arguments));
        }
        const bool is_named_already =
            arguments.report && real_path(*arguments.report) == real_path(report_beside(out));
        if (wants_report(compilation) && has_place_beside(out) && !is_named_already)
            add_report(report_beside(out),
                       "a spec with a \"rig_setup\" gets its report there: move that file");
    });
    return reports;
}

void write_reports(const std::vector<Path>& reports, const Compilation& compilation) {
    for (const Path& path : reports)
        write_file_atomically(
            path, report_text(checked_clips(compilation.source.path, compilation), compilation.diagnostics));
}

struct PackedOutput {
    std::vector<Animation> animations;
    gltf::GlbBytes glb;
};

PackedOutput pack_output(const Path& out, const CompileOptions& options, const Compilation& compilation) {
    PackedOutput packed;
    if (options.writes_vrma()) {
        VrmAnimationFile file = vrm_animation_of({&compilation}, options);
        packed.animations.push_back(std::move(file.animation));
        packed.glb.append(packed.glb.keep(std::move(file.bytes)));
    } else {
        OutputFile output = output_of({&compilation}, options);
        packed.animations = std::move(output.animations);
        packed.glb = output.document.to_glb_pieces(
            packed.animations, {.mesh = options.mesh, .sign = !is_in_place(out, options)});
    }
    return packed;
}

/// The GLB is packed first and written last, so that no failure leaves a new one. Returns a line that
/// says what was written.
std::string write_output(const CompileArguments& arguments, const std::vector<Path>& reports,
                         const Compilation& compilation) {
    if (compilation.failed()) {
        write_reports(reports, compilation);
        return {};
    }
    const Path out = arguments.files.back();
    const auto [animations, glb] = pack_output(out, arguments.options, compilation);
    if (arguments.depfile)
        write_file_atomically(*arguments.depfile, depfile_text(out, compilation.files_read));
    if (has_place_beside(out)) remove_report_beside(out);
    write_reports(reports, compilation);
    write_file_atomically(out, glb.pieces());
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
    const std::vector<Path> reports = check_outputs(arguments, compilation);
    std::string summary;
    Diagnostics late;
    capture_failure({}, late, [&] { summary = write_output(arguments, reports, compilation); });
    if (late.has_errors()) {
        compilation.diagnostics.append(late);
        // No report may say that this run passed. If one cannot be written, the run has failed already.
        capture_failure({}, late, [&] { write_reports(reports, compilation); });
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
    return Command{"compile",
                   "Compile one spec to one GLB, or to a VRM Animation",
                   "  animspec compile specs/patch_idle.spec.py out.glb\n"
                   "  animspec compile walk.spec.py hero.glb generated/walk.glb\n"
                   "  animspec compile walk.spec.py walk.glb --rig hero.vrm --no-mesh --strict\n"
                   "  animspec compile wave.spec.py avatar.vrm wave.vrma",
                   {{"files", "SPEC [RIG] OUT.glb",
                     "The spec, a rig in place of its own if you like, and the file to write",
                     Option::Texts{&arguments->files}}},
                   [arguments] { return run_compile(*arguments); }}
        .with({spec_options(arguments->options),
               output_options(arguments->options),
               {format_option(arguments->format, true),
                report_option(arguments->report),
                {"--depfile", "FILE", "Write the list of files read, for Make or Ninja",
                 side_file_into(arguments->depfile, kWhatDepfileIs)},
                overwrite_option(arguments->options)}});
}

}  // namespace animspec::cli
