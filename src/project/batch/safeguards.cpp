#include "project/batch/safeguards.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "compile/spec_file.hpp"
#include "project/output_guard.hpp"
#include "project/validation_report.hpp"

namespace animspec::batch {
namespace {

bool reads_file(const Target& target, const Path& path) {
    return std::ranges::any_of(target.record.inputs, [&path](const FileVersion& input) {
        return input.second && is_same_file(input.first, path);
    });
}

/// Such a rig is an input even to a run that builds none of the specs that use it.
bool is_named_rig(const Project& project, const Path& path) {
    const auto names_it = [&path](const std::optional<std::string>& rig) {
        return rig && is_same_file(*rig, path);
    };
    return names_it(project.options.default_rig) ||
           std::ranges::any_of(project.bundles, [&](const Bundle& bundle) { return names_it(bundle.rig); });
}

struct Claim {
    Target* target = nullptr;  ///< Null for the manifest.
    std::string path;
};

std::string claimant_of(const Claim& claim) {
    if (claim.target == nullptr) return "the manifest";
    return claim.target->bundle != nullptr ? "a bundle" : in_quotes(claim.target->result.name);
}

void fail_claim(const Claim& claim, const Claim& rival) {
    if (claim.target == nullptr || !claim.target->selected) return;
    std::string message = in_quotes(claim.path) + " is also the output of " + claimant_of(rival);
    if (Path(claim.path).filename() != Path(rival.path).filename())
        message += ", on file systems that ignore case";
    claim.target->fail({Code::InvalidValue, message,
                        claim.target->bundle != nullptr ? "give the bundle another `out`"
                                                        : "give one of them another \"name\""});
}

}  // namespace

Safeguards::Safeguards(const Project& project, const CompileOptions& options, const Cache& cache,
                       Manifest& manifest)
    : project_(project),
      overwrite_(options.overwrite),
      is_confined_(options.limits.exec == script::Limits::Exec::Never),
      manifest_(manifest) {
    for (const auto& [key, record] : cache.records) {
        for (const Output& output : record.outputs) cached_outputs_.insert(output.path);
    }
}

void Safeguards::check_project() const {
    check_place(project_.out);
    check_place(manifest_.path());
    for (const Bundle& bundle : project_.bundles) {
        check_place(tidy_join(bundle.out, ".."));
        check_place(bundle.out);
    }
}

void Safeguards::check_claims(const std::vector<Target*>& made, const std::vector<Target>& all) {
    for (Target* target : made) {
        if (reads_file(*target, manifest_.path()))
            target->fail(input_file_failure(manifest_.path(), "it is written last, so no spec can read it")
                             .diagnostic());
        if (!target->claims) continue;
        std::erase_if(*target->claims, [&](const std::string& path) {
            try {
                check_claim(path, *target, all);
                return false;
            } catch (const Failure& failure) {
                target->fail(failure.diagnostic());
                return true;
            }
        });
    }
}

void Safeguards::check_place(const Path& path) const {
    if (!is_confined_ || lies_in(path, project_.root)) return;
    throw Failure({Code::WriteFailed,
                   in_quotes(path.string()) + " leads to " + in_quotes(real_path(path).string()) +
                       ", outside the project",
                   "under --no-exec a build writes only in its project's folder",
                   {},
                   {project_.file.string()}});
}

void Safeguards::check_claim(const Path& path, const Target& target, const std::vector<Target>& all) {
    check_place(path);
    if (!holds_data(path)) return;
    const std::string meant = target.bundle != nullptr ? "give the bundle another `out`"
                                                       : "move it, or give the clip another \"name\"";
    if (reads_file(target, path)) throw input_file_failure(path, meant);
    if (cached_outputs_.contains(path.native())) return;
    const bool is_marked = !is_foreign(path, path.extension() == ".json" ? is_own_report : gltf::is_own_glb);
    // A character may have come from `compile`, so a mark alone does not make it this build's.
    const bool is_rig = is_named_rig(project_, path);
    if ((is_marked && !is_rig) || manifest_.lists(path)) return;
    if (!overwrite_ && !is_rig) throw foreign_file_failure(path, meant);
    const auto reads_it = [&path](const Target& other) { return reads_file(other, path); };
    if (is_rig || std::ranges::any_of(all, reads_it)) throw input_file_failure(path, meant);
}

void warn_of_orphans(const Project& project, const std::vector<Target>& targets, BuildResult& result) {
    std::set<Path> wanted;
    for (const auto& [path, digest] : result.inputs) {
        if (digest && path.ends_with(project.clip_extension()) && project.out != project.root &&
            project.may_generate(path) && gltf::is_own_glb(path))
            wanted.insert(real_path(path));
    }
    for (const RigSettings& rig : project.options.rigs) {
        if (project.may_generate(rig.path) && !is_file(rig.path)) wanted.insert(real_path(rig.path));
    }
    for (const Target& target : targets) {
        if (wanted.empty() || (!target.claims && !target.is_current())) return;
        for (const std::string& path : target.claims.value_or(std::vector<std::string>{}))
            wanted.erase(real_path(path));
    }
    for (const Path& path : wanted) {
        result.diagnostics.add(
            {Code::RigNotFound,
             "the project uses " + in_quotes(shortest_spelling(path).string()) +
                 ", which none of its specs makes",
             "name the clip as it is called now, or move that file out of the output folder",
             {},
             {project.file.string()},
             Severity::Warning});
    }
}

void fail_collisions(const Path& manifest, std::vector<Target>& targets) {
    const Path here = std::filesystem::current_path();
    std::map<std::string, std::vector<Claim>> claims;
    const auto claim = [&](Target* target, const std::string& path) {
        claims[to_lower((here / path).lexically_normal().native())].push_back({target, path});
    };
    claim(nullptr, manifest.string());
    for (Target& target : targets) {
        if (!target.claims) continue;
        for (const std::string& path : *target.claims) claim(&target, path);
    }
    for (const auto& [file, rivals] : claims) {
        if (rivals.size() == 1) continue;
        for (std::size_t i = 0; i < rivals.size(); ++i) fail_claim(rivals[i], rivals[i == 0 ? 1 : 0]);
    }
}

}  // namespace animspec::batch
