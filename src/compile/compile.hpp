#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/findings.hpp"
#include "compile/rig_file.hpp"
#include "compile/rig_settings.hpp"
#include "compile/workspace.hpp"
#include "export/engine.hpp"
#include "lint/lint.hpp"
#include "motion/bake.hpp"

namespace animspec {

constexpr double kLargestToleranceMm = 1e6;

/// A `Vrm` is a GLB under that name. A `Vrma` is a VRM Animation.
enum class OutputFormat { Glb, Vrm, Vrma };

struct CompileOptions {
    std::optional<std::string> rig;  ///< In place of the spec's own.
    std::optional<Axes> axes;        ///< The same.
    bool strict = false;
    std::optional<double> tolerance_mm;  ///< In place of the spec's `bake` settings. Default: 0.1.
    bool key_all = false;
    bool mesh = true;
    std::optional<Engine> target;
    bool rest_clip = false;
    script::Limits limits;
    Levels levels;
    lint::Thresholds thresholds;

    // A project's settings, which a spec's own beat.
    std::optional<std::string> default_rig;  ///< Found as `rig` is.
    std::optional<Axes> default_axes;
    std::optional<NeutralKind> default_neutral;
    std::optional<double> default_tolerance_mm;
    bool default_strict = false;
    std::vector<RigSettings> rigs;

    bool hash_files = false;  ///< Gives `files_read` real digests. A batch's workspace always does.
    bool optimize = false;    ///< The fewest bytes of keys within the tolerance.
    bool compress = false;    ///< The new clips' keys, with EXT_meshopt_compression.
    bool overwrite = false;   ///< Files that animspec did not write may be replaced.
    std::optional<OutputFormat> format;  ///< Unset for a project's, or else GLB.

    bool writes_vrma() const { return format == OutputFormat::Vrma; }
};

/// One clip of a spec, at each step of its way.
struct CompiledClip {
    Spec spec;
    std::shared_ptr<const Body> rig;
    Program program;
    Baked baked;
    lint::Measurements measurements;
    std::map<std::string, gltf::Document> prop_files;  ///< By their names as written.
};

/// A clip in a file, which was played as a source.
struct PlayedClip {
    Path file;
    std::string name;
};

struct Compilation {
    Diagnostics diagnostics;  ///< With their places in the source.
    bool strict = false;
    std::optional<gltf::Document> document;  ///< The rig's file.
    std::vector<CompiledClip> clips;
    std::vector<FileRead> files_read;  ///< Also when it failed. The spec comes first.
    bool other_asset = false;          ///< The file is the spec of something else, such as a character.
    script::Source source;
    std::shared_ptr<const LoadedRig> rig;
    std::vector<PlayedClip> played;

    /// Whether there are errors, or warnings in strict mode.
    bool failed() const;

    /// The index of the clip in which something was written.
    std::optional<std::size_t> clip_at(const Origin& origin) const;
};

/// Evaluates, checks and bakes a spec. Every mistake ends up in the result, and none is thrown.
Compilation compile(const Path& spec_path, const CompileOptions& options);

/// The same result, sharing the interpreter and rigs with other calls.
Compilation compile(const Path& spec_path, const CompileOptions& options, Workspace& workspace);

/// A spec that is in no file.
struct SpecInMemory {
    Path path;  ///< Where it would lie: that names its clip, and locates the files that it names.
    std::string bytes;
    std::shared_ptr<const LoadedRig> rig;  ///< If set, in place of any other.
};

Compilation compile_from_memory(SpecInMemory spec, const CompileOptions& options, Workspace& workspace);

/// Bakes a changed copy of one of the clips of `earlier`, which has not failed, on the same rig. With the
/// same workspace, no spec runs again and no rig or source is read again.
Compilation compile_variant(const Compilation& earlier, const Spec& changed, const CompileOptions& options,
                            Workspace& workspace);

}  // namespace animspec
