// A project: the specs of a game, and what animspec.toml says about them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

/// One GLB with the clips of several specs.
struct Bundle {
    std::vector<Path> specs;         ///< Sorted, each once. They need not be among the project's own.
    std::optional<std::string> rig;  ///< As for `CompileOptions::rig`. It beats each spec's own.
    Path out;
    SourceSpan span;  ///< Where `out` is written, for findings about the whole bundle.
};

/// Every path is lexically normal and can be opened from the working directory. One that the project
/// gives as relative starts with `root`, unless that is ".".
struct Project {
    Path root;                ///< Never empty: "." for the working directory.
    Path file;                ///< Its animspec.toml. Empty for the .studio layout.
    std::vector<Path> specs;  ///< Sorted, each once. A pattern may match specs of other kinds of asset.
    Path out;                 ///< The folder of the single clips.
    std::vector<Bundle> bundles;
    CompileOptions options;  ///< What the file asks for. Compile with the result of `options_for`.

    /// For a cache key: all in `options` that can change an output or a finding, whatever the file's
    /// layout and the working directory. Patterns, `out` and bundles are not part of it.
    std::string settings;

    /// Of the file for each clip, with its dot.
    const char* clip_extension() const;

    /// Whether a path is where a build could put a GLB, as it is spelt.
    bool may_generate(const Path& path) const;
};

/// The project to build in `folder`: by the animspec.toml in it or the nearest above, or else by the
/// .studio layout. Nothing when there is none or its file has errors, which are reported with their
/// places. A pattern that matches nothing is a warning, and a project or bundle with no specs an error.
std::optional<Project> load_project(const Path& folder, Diagnostics& diagnostics);

/// Checking a project's patterns reads its folders, which is too slow to do for each clip.
enum class SpecLists { Leave, Check, Gather };

/// By the nearest animspec.toml above a spec. Its lists of specs are empty unless gathered. Nothing when
/// there is none, or when it has errors, which are reported.
std::optional<Project> find_project_for(const Path& spec_path, Diagnostics& diagnostics,
                                        SpecLists lists = SpecLists::Leave);

/// The command line's options, with the project's behind them. A spec can decline the project's strict
/// mode, so it is `Compilation::strict` that says whether warnings fail.
CompileOptions options_for(const Project& project, const CompileOptions& command_line);

/// Puts the project above a spec or clip, if there is one, behind `options`. False if its file has errors.
/// `reads` gets that file.
bool apply_nearest_project(const Path& path, CompileOptions& options, ReadLog& reads,
                           Diagnostics& diagnostics, SpecLists lists = SpecLists::Leave);

/// `compile`, for the commands that take single specs. It applies the nearest project to `options`, which
/// the output needs too, and counts the project's file among those read.
Compilation compile_in_project(const Path& spec_path, CompileOptions& options);

}  // namespace animspec
