#include "project/project.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "project/glob.hpp"
#include "project/project_fields.hpp"
#include "project/toml_file.hpp"

namespace animspec {
namespace {

constexpr const char* kStudioOut = "generated/animations";

bool has_studio_layout(const Path& root) {
    return is_folder(root / kStudioSpecs);
}

/// A rig's name as the command line would give it.
std::string rig_name_in(const Path& root, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return builtin_label(name).value_or(tidy_join(root, name).string());
}

CompileOptions options_in(const ProjectTables& tables, const Path& root, const TomlFile& file) {
    const BuildTable& build = tables.build;
    CompileOptions options{.mesh = build.mesh,
                           .target = build.target,
                           .levels = tables.lint.levels,
                           .thresholds = tables.lint.thresholds,
                           .default_axes = build.axes,
                           .default_neutral = build.neutral,
                           .default_tolerance_mm = build.tolerance_mm,
                           .default_strict = build.strict,
                           .optimize = build.optimize,
                           .compress = build.compress,
                           .format = build.format};
    if (build.rig) options.default_rig = rig_name_in(root, build.rig->value);
    for (const auto& rig : tables.rigs) {
        RigSettings settings{rig_name_in(root, rig.name.value), rig.value.forward};
        for (const auto& entry : rig.value.bone_map)
            settings.bone_map.push_back(
                {entry.name.value, entry.value.value, file.span_of(entry.value.origin)});
        settings.anatomy = rig.value.anatomy;
        settings.anatomy_span = file.span_of(rig.value.anatomy.origin);
        options.rigs.push_back(std::move(settings));
    }
    return options;
}

/// All that needs no search for files.
Project outline_project(const ProjectTables& tables, const Path& root, const TomlFile& file) {
    const std::string usual_out = has_studio_layout(root) ? kStudioOut : "generated";
    Project project{.root = root,
                    .file = file.path,
                    .out = tidy_join(root, tables.build.out.value_or(usual_out)),
                    .options = options_in(tables, root, file),
                    .settings = settings_text(file.value)};
    for (const BundleTable& table : tables.bundles) {
        Bundle bundle{.out = tidy_join(root, table.out.value), .span = file.span_of(table.out.origin)};
        if (table.rig) bundle.rig = rig_name_in(root, table.rig->value);
        project.bundles.push_back(std::move(bundle));
    }
    return project;
}

void sort_unique(std::vector<Path>& paths) {
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

std::vector<Path> specs_matching(const Path& root, const Patterns& patterns, Diagnostics& diagnostics) {
    std::vector<Path> specs;
    for (const Located<std::string>& pattern : patterns) {
        if (pattern.value.starts_with('!')) continue;
        std::vector<Path> found = expand_glob(root, pattern.value, diagnostics);
        if (found.empty()) {
            diagnostics.add({.code = Code::NoAnimation,
                             .message = "no file matches " + in_quotes(pattern.value),
                             .help = "patterns start at the folder of this file, and only ** reaches into "
                                     "the folders below",
                             .origin = pattern.origin,
                             .severity = Severity::Warning});
        }
        std::move(found.begin(), found.end(), std::back_inserter(specs));
    }
    sort_unique(specs);
    for (const Located<std::string>& pattern : patterns) {
        if (pattern.value.starts_with('!')) exclude_glob(root, pattern.value.substr(1), specs);
    }
    return specs;
}

/// Where no pattern is given: every spec that no bundle takes.
std::vector<Path> usual_specs(const Project& project, Diagnostics& diagnostics) {
    std::vector<Path> specs = expand_glob(
        project.root, std::string(has_studio_layout(project.root) ? kStudioSpecs : "**"), diagnostics);
    sort_unique(specs);
    for (const Bundle& bundle : project.bundles) {
        std::erase_if(specs,
                      [&bundle](const Path& spec) { return std::ranges::binary_search(bundle.specs, spec); });
    }
    return specs;
}

void gather_specs(const ProjectTables& tables, Project& project, Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < tables.bundles.size(); ++i) {
        const Located<Patterns>& patterns = tables.bundles[i].specs;
        project.bundles[i].specs = specs_matching(project.root, patterns.value, diagnostics);
        if (project.bundles[i].specs.empty())
            diagnostics.add(Code::NoAnimation, patterns.origin.key(), "this bundle has no specs");
    }
    const std::optional<Located<Patterns>>& patterns = tables.build.specs;
    project.specs = patterns ? specs_matching(project.root, patterns->value, diagnostics)
                             : usual_specs(project, diagnostics);
    if (project.specs.empty() && project.bundles.empty()) {
        diagnostics.add(Code::NoAnimation, patterns ? patterns->origin.key() : Origin(),
                        "this project has no specs", "a spec is a file such as walk.spec.py");
    }
}

void check_patterns(const ProjectTables& tables, const Path& root, Diagnostics& diagnostics) {
    if (tables.build.specs) specs_matching(root, tables.build.specs->value, diagnostics);
    for (const BundleTable& bundle : tables.bundles) specs_matching(root, bundle.specs.value, diagnostics);
}

/// Only a warning, since specs that use other rigs can still be built.
void warn_of_missing_rig(const Project& project, const Located<std::string>& name, Diagnostics& diagnostics) {
    const std::string rig = rig_name_in(project.root, name.value);
    if (project.may_generate(rig)) return;
    try {
        ReadLog unused;
        find_rig(rig, unused);
    } catch (const Failure& failure) {
        Diagnostic finding = failure.diagnostic();
        finding.origin = name.origin;
        finding.severity = Severity::Warning;
        diagnostics.add(std::move(finding));
    }
}

void check_named_rigs(const ProjectTables& tables, const Project& project, Diagnostics& diagnostics) {
    if (tables.build.rig) warn_of_missing_rig(project, *tables.build.rig, diagnostics);
    for (const auto& rig : tables.rigs) warn_of_missing_rig(project, rig.name, diagnostics);
    for (const BundleTable& bundle : tables.bundles) {
        if (bundle.rig) warn_of_missing_rig(project, *bundle.rig, diagnostics);
    }
}

std::optional<Project> read_project(const Path& root, SpecLists lists, Diagnostics& diagnostics) {
    const Path path = tidy_join(root, kProjectFileName);
    Project project;
    Diagnostics found;
    capture_failure(path, found, [&] {
        const TomlFile file = read_toml(path);
        const ProjectTables tables = decode_project(file.value, found);
        if (!found.has_errors()) {
            project = outline_project(tables, root, file);
            if (lists == SpecLists::Check) check_patterns(tables, root, found);
            if (lists == SpecLists::Gather) gather_specs(tables, project, found);
            check_named_rigs(tables, project, found);
        }
        for (Diagnostic& item : found.items()) {
            if (item.span.file.empty()) item.span = file.span_of(std::exchange(item.origin, {}));
        }
    });
    std::ranges::stable_sort(found.items(), {}, [](const Diagnostic& item) {
        return std::pair(item.span.line, item.span.column);
    });
    diagnostics.append(found);
    if (found.has_errors()) return std::nullopt;
    return project;
}

std::nullopt_t no_project(const Path& folder, const char* message, const char* help,
                          Diagnostics& diagnostics) {
    diagnostics.add({Code::NoAnimation, message, help, {}, {folder.string()}});
    return std::nullopt;
}

std::optional<Project> studio_project(const Path& root, Diagnostics& diagnostics) {
    Project project{.root = root, .out = tidy_join(root, kStudioOut), .settings = settings_text({})};
    project.specs = usual_specs(project, diagnostics);
    if (!project.specs.empty()) return project;
    return no_project(tidy_join(root, kStudioSpecs), "this folder holds no specs",
                      "a spec is a file such as walk.spec.py", diagnostics);
}

}  // namespace

const char* Project::clip_extension() const {
    return options.writes_vrma() ? ".vrma" : ".glb";
}

bool Project::may_generate(const Path& path) const {
    const auto place_of = [](const Path& spelt) { return tidy_join(full_path(spelt), {}); };
    const Path place = place_of(path);
    const auto is_its_out = [&](const Bundle& bundle) { return place_of(bundle.out) == place; };
    return (place.extension() == clip_extension() && place.parent_path() == place_of(out)) ||
           std::ranges::any_of(bundles, is_its_out);
}

std::optional<Project> load_project(const Path& folder, Diagnostics& diagnostics) {
    const bool names_file = folder.filename() == kProjectFileName && is_file(folder);
    const Path start = tidy_join(names_file ? folder.parent_path() : folder, {});
    if (is_file(start)) {
        return no_project(start, "this is a file, and not the folder of a project",
                          "to build one spec of a project, name it with --spec", diagnostics);
    }
    if (!is_folder(start)) return no_project(start, "there is no such folder", "", diagnostics);
    if (const auto root = nearest_with(start, kProjectFileName))
        return read_project(*root, SpecLists::Gather, diagnostics);
    if (const auto root = nearest_with(start, kStudioSpecs)) return studio_project(*root, diagnostics);
    return no_project(start,
                      "there is no animspec.toml in this folder or above, and no .studio/specs/animations",
                      "an empty animspec.toml builds every *.spec.py below it into generated/", diagnostics);
}

std::optional<Project> find_project_for(const Path& spec_path, Diagnostics& diagnostics, SpecLists lists) {
    const std::optional<Path> root = nearest_with(spec_path.parent_path(), kProjectFileName);
    return root ? read_project(*root, lists, diagnostics) : std::nullopt;
}

}  // namespace animspec
