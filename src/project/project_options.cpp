#include "project/project.hpp"

namespace animspec {

CompileOptions options_for(const Project& project, const CompileOptions& command_line) {
    const CompileOptions& own = project.options;
    CompileOptions options = command_line;
    options.mesh = command_line.mesh && own.mesh;
    options.optimize = command_line.optimize || own.optimize;
    options.compress = command_line.compress || own.compress;
    if (!options.target) options.target = own.target;
    if (!options.format) options.format = own.format;
    // Inserting leaves a key that is there already.
    options.levels.insert(own.levels.begin(), own.levels.end());
    options.thresholds.insert(own.thresholds.begin(), own.thresholds.end());
    options.default_rig = own.default_rig;
    options.default_axes = own.default_axes;
    options.default_neutral = own.default_neutral;
    options.default_tolerance_mm = own.default_tolerance_mm;
    options.default_strict = own.default_strict;
    options.rigs = own.rigs;
    return options;
}

bool apply_nearest_project(const Path& path, CompileOptions& options, ReadLog& reads,
                           Diagnostics& diagnostics, SpecLists lists) {
    if (const auto root = nearest_with(path.parent_path(), kProjectFileName))
        reads.look_at(tidy_join(*root, kProjectFileName));
    Diagnostics found;
    if (const auto project = find_project_for(path, found, lists)) options = options_for(*project, options);
    diagnostics.append(found);
    return !found.has_errors();
}

Compilation compile_in_project(const Path& spec_path, CompileOptions& options) {
    ReadLog reads(options.hash_files);
    Diagnostics diagnostics;
    Compilation result;
    if (apply_nearest_project(spec_path, options, reads, diagnostics)) {
        result = compile(spec_path, options);
    } else {
        result.files_read.push_back({full_path(spec_path), digest_of_path(spec_path)});
    }
    result.diagnostics.append(diagnostics);
    result.files_read.insert(result.files_read.end(), reads.files().begin(), reads.files().end());
    return result;
}

}  // namespace animspec
