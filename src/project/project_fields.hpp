// The keys of animspec.toml, as they are written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/codec.hpp"
#include "compile/compile.hpp"

namespace animspec {

/// Those that start with "!" leave files out.
using Patterns = std::vector<Located<std::string>>;

struct BuildTable {
    std::optional<Located<Patterns>> specs;
    std::optional<std::string> out;
    std::optional<Located<std::string>> rig;
    bool strict = false;
    std::optional<Axes> axes;
    std::optional<NeutralKind> neutral;
    std::optional<double> tolerance_mm;
    bool optimize = false;
    bool compress = false;
    bool mesh = true;
    std::optional<Engine> target;
    std::optional<OutputFormat> format;
};

struct LintTable {
    Levels levels;
    lint::Thresholds thresholds;
};

struct RigTable {
    std::optional<codec::Triple> forward;
    std::vector<codec::Named<Located<std::string>>> bone_map;
    AnatomySpec anatomy;
};

struct BundleTable {
    Located<Patterns> specs;
    std::optional<Located<std::string>> rig;
    Located<std::string> out;
};

/// Paths are relative to the file, and have forward slashes.
struct ProjectTables {
    BuildTable build;
    LintTable lint;
    std::vector<codec::Named<RigTable>> rigs;
    std::vector<BundleTable> bundles;
};

/// Reports every mistake, by its origin.
ProjectTables decode_project(const Value& file, Diagnostics& diagnostics);

/// The keys that can change an output or a finding, as text.
std::string settings_text(const Value& file);

}  // namespace animspec
