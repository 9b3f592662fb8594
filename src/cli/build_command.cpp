#include <fcntl.h>
#include <sys/stat.h>

#include <charconv>
#include <memory>
#include <set>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/build_report.hpp"
#include "cli/options.hpp"
#include "project/depfile.hpp"
#include "project/output_guard.hpp"

namespace animspec::cli {
namespace {

struct BuildArguments {
    Path folder = ".";
    std::vector<std::string> specs;
    BuildOptions options;
    BuildStyle style;
    std::optional<Path> depfile;
    bool watch = false;
};

Shard parse_shard(const std::string& text) {
    const auto number = [](std::string_view digits) {
        std::size_t value = 0;
        const char* end = digits.data() + digits.size();
        return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
    };
    const std::size_t slash = text.find('/');
    const Shard shard{number(text.substr(0, slash)),
                      slash == std::string::npos ? 0 : number(text.substr(slash + 1))};
    if (shard.index < 1 || shard.index > shard.count)
        throw UsageError("--shard takes I/N with I from 1 to N, such as 2/4, and not " + in_quotes(text));
    return shard;
}

/// Makes each option add itself to `key` when it is given, so that a new one cannot be left out of the
/// cache's key.
Options noted_in(std::string& key, Options options) {
    const auto noting = [&key](const std::string& name, auto store) {
        return [&key, name, store](const auto&... given) {
            key += to_json(Value::List{Value(name), Value(given)...});
            store(given...);
        };
    };
    for (Option& option : options) {
        if (option.names == "--strict") continue;
        if (auto* flag = std::get_if<Option::Flag>(&option.value))
            flag->store = noting(option.names, flag->store);
        if (auto* text = std::get_if<Option::Text>(&option.value))
            text->store = noting(option.names, text->store);
        if (auto* number = std::get_if<Option::Number>(&option.value))
            number->store = noting(option.names, number->store);
    }
    return options;
}

/// A build runs in its project's root, so that where it is started from changes neither its outputs nor
/// what is up to date.
void enter_root(const Path& root, BuildArguments& arguments) {
    BuildOptions& options = arguments.options;
    for (Path& spec : options.only_specs) spec = std::filesystem::absolute(spec);
    if (options.compile.rig && is_file(*options.compile.rig)) {
        options.compile.rig = std::filesystem::absolute(*options.compile.rig).string();
        options.compile_key += *options.compile.rig;
    }
    if (arguments.depfile) arguments.depfile = std::filesystem::absolute(*arguments.depfile);
    std::filesystem::current_path(root);
    arguments.style.root /= root;
    arguments.folder = ".";
}

std::optional<Project> open_project(BuildArguments& arguments, Diagnostics& problems) {
    std::optional<Project> project = load_project(arguments.folder, problems);
    if (!project || project->root == ".") return project;
    enter_root(project->root, arguments);
    problems = {};
    return load_project(arguments.folder, problems);
}

/// The manifest stands for all outputs. The folders of specs are listed too, so that a new spec is noticed.
void write_build_depfile(const BuildArguments& arguments, const Project& project, const BuildResult& result) {
    std::set<Path> paths;
    for (const auto& [path, digest] : result.inputs) {
        if (digest) paths.insert(path);
    }
    if (!project.file.empty()) paths.insert(project.file);
    const auto add_folders_of = [&paths](const std::vector<Path>& specs) {
        for (const Path& spec : specs) {
            Path folder = tidy_join(spec, "..");
            // Up to the root, since a new spec may come in a new folder.
            while (paths.insert(folder).second && folder.is_relative() && folder != "." &&
                   folder.filename() != "..")
                folder = tidy_join(folder, "..");
        }
    };
    add_folders_of(project.specs);
    for (const Bundle& bundle : project.bundles) add_folders_of(bundle.specs);
    const auto as_given = [&arguments](const Path& path) {
        return (arguments.style.root / path).lexically_normal();
    };
    const auto files = collect<FileRead>(paths, [&](const Path& path) {
        return FileRead{as_given(path), Digest{}};
    });
    std::vector<FileRead> in_use{{result.manifest, Digest{}}};
    for (const Path& path : paths) in_use.push_back({path, Digest{}});
    OutputGuard(arguments.options.compile, in_use).check(*arguments.depfile, is_own_depfile);
    write_file_atomically(*arguments.depfile, depfile_text(as_given(result.manifest), files));
    // Make would run this again for as long as its target is older than a source.
    utimensat(AT_FDCWD, result.manifest.c_str(), nullptr, 0);
}

BuildResult build_once(const BuildArguments& arguments, const std::optional<Project>& project,
                       Diagnostics findings, const BuildObserver& observer) {
    std::optional<BuildResult> result;
    if (project)
        capture_failure({}, findings, [&] { result = build_project(*project, arguments.options, observer); });
    if (!result) return {.diagnostics = findings};
    result->project_fails |=
        fails(findings, arguments.options.compile.strict || project->options.default_strict);
    findings.append(result->diagnostics);
    if (arguments.depfile && !arguments.options.dry_run && !result->failed())
        capture_failure({}, findings, [&] { write_build_depfile(arguments, *project, *result); });
    result->diagnostics = findings;
    return std::move(*result);
}

int run_build(BuildArguments& arguments) {
    if (arguments.watch && arguments.options.dry_run)
        throw UsageError("--watch and --dry-run do not go together");
    arguments.options.only_specs.assign(arguments.specs.begin(), arguments.specs.end());
    arguments.style.dry_run = arguments.options.dry_run;
    while (true) {
        Diagnostics problems;
        const std::optional<Project> project = open_project(arguments, problems);
        const BuildResult result = report_build(arguments.style, [&](const BuildObserver& observer) {
            return build_once(arguments, project, problems, observer);
        });
        if (!arguments.watch) return result.failed() ? kFailed : kSuccess;
        arguments.options.force = false;
        print_error("animspec: watching for changes; press Ctrl-C to stop\n");
        wait_for_change(arguments.folder, project, problems, result);
    }
}

Options batch_options(BuildArguments& arguments) {
    BuildOptions& options = arguments.options;
    return {{"folder", "DIR", "The project's folder (default: this one)", text_into(arguments.folder)},
            {"-j,--jobs", "N", "How many specs to compile at once (default: one for each core)",
             number_into(options.jobs, 1, 1024, true)},
            {"-n,--dry-run", "", "List what would be built, and write nothing", setting(options.dry_run)},
            {"--force", "", "Build even what is up to date", setting(options.force)},
            {"--explain", "", "Say why each spec is built", setting(arguments.style.explain)},
            {"--watch", "", "Keep running, and build whenever a file changes", setting(arguments.watch)},
            {"--spec", "FILE", "Build only this spec and the bundles that hold it; may be repeated",
             Option::Texts{&arguments.specs}},
            {"--shard", "I/N", "Build only the Ith of N equal parts, counting from 1",
             Option::Text{[&options](const std::string& text) { options.shard = parse_shard(text); }}},
            {"--depfile", "FILE", "For Make or Ninja: write what OUT/manifest.json depends on, and touch it",
             side_file_into(arguments.depfile, kWhatDepfileIs)}};
}

}  // namespace

Command build_command() {
    const auto arguments = std::make_shared<BuildArguments>();
    BuildOptions& options = arguments->options;
    return Command{"build", "Build a project's specs, in parallel and only what changed",
                   "  animspec build\n"
                   "  animspec build game --watch\n"
                   "  animspec build --dry-run --explain\n"
                   "  animspec build --strict --shard 2/4 --format github",
                   batch_options(*arguments), [arguments] { return run_build(*arguments); }}
        .with({noted_in(options.compile_key, spec_options(options.compile)),
               noted_in(options.compile_key, output_options(options.compile)),
               {format_option(arguments->style.format, true), overwrite_option(options.compile)}});
}

}  // namespace animspec::cli
