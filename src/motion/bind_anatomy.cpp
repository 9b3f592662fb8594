// What a spec says about its rig, as bones.
#include <set>
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "body/lookup.hpp"
#include "motion/bind.hpp"

namespace animspec {
namespace {

class AnatomyBinder {
public:
    AnatomyBinder(const Skeleton& skeleton, Diagnostics& diagnostics)
        : skeleton_(skeleton), diagnostics_(diagnostics) {}

    std::optional<BoneIndex> node(const Name& name) {
        if (name.origin.empty()) return std::nullopt;  // It was no text, and has been reported.
        const BoneMatch match = find_node(skeleton_, name.value);
        if (match.kind == BoneMatch::Kind::Found) return match.bone;
        diagnostics_.add(Code::UnknownBone, name.origin, match.message, match.help);
        return std::nullopt;
    }

    std::vector<BoneRun> runs(const std::vector<AnatomySpec::Run>& written) {
        std::vector<BoneRun> found;
        for (const AnatomySpec::Run& run : written) add_run(run, {}, found);
        return found;
    }

    std::vector<BoneRun> runs(const std::vector<Named<AnatomySpec::Run>>& written) {
        std::vector<BoneRun> found;
        for (const auto& [name, run] : written) {
            const std::string ending = "_" + name.value;
            if (ending.ends_with("_L") || ending.ends_with("_R")) {
                add_run(run, {.side = ending.back() == 'L' ? Side::Left : Side::Right, .name = name.value},
                        found);
            } else {
                diagnostics_.add(Code::InvalidValue, name.origin,
                                 in_quotes(name.value) + " does not say which side it is on",
                                 R"(write "L" or "R", or end the name as "front_L" ends)");
            }
        }
        return found;
    }

private:
    void add_run(const AnatomySpec::Run& written, BoneRun run, std::vector<BoneRun>& found) {
        if (written.value.size() != 2) return;
        run.first = node(written.value[0]).value_or(kNoBone);
        run.last = node(written.value[1]).value_or(kNoBone);
        if (run.first == kNoBone || run.last == kNoBone) return;
        if (!skeleton_.carries(run.first, run.last))
            return refuse(written,
                          in_quotes(written.value[1].value) + " does not hang below " +
                              in_quotes(written.value[0].value),
                          "give the bone nearest the body, and then the last one");
        for (BoneIndex bone = run.last; bone >= run.first; bone = skeleton_.parent(bone)) {
            if (!taken_.insert(bone).second)
                return refuse(written, in_quotes(skeleton_.label(bone)) + " is in two limbs",
                              "start each at the first bone that is its own");
        }
        found.push_back(std::move(run));
    }

    void refuse(const AnatomySpec::Run& written, std::string message, std::string help) {
        diagnostics_.add(Code::InvalidValue, written.origin, std::move(message), std::move(help));
    }

    const Skeleton& skeleton_;
    Diagnostics& diagnostics_;
    std::set<BoneIndex> taken_;
};

}  // namespace

RigOverrides bind_overrides(const Spec& spec, const Skeleton& skeleton, Diagnostics& diagnostics) {
    AnatomyBinder binder(skeleton, diagnostics);
    RigOverrides overrides;
    if (spec.conventions.forward) overrides.forward = Vec3(spec.conventions.forward->data());
    for (const auto& [role_name, bone_name] : spec.bone_map) {
        const std::optional<Role> role = role_named(role_name.value);
        if (!role) {
            const bool is_a_creatures = role_name.value.starts_with("Tail") ||
                                        role_name.value.starts_with("Wing") || role_name.value == "Jaw";
            diagnostics.add(Code::UnknownBone, role_name.origin,
                            in_quotes(role_name.value) + " is not the name of a role",
                            is_a_creatures ? R"(name tails, wings and jaws under "anatomy")"
                                           : suggest(role_name.value, standard_names(), "the roles"));
        }
        const std::optional<BoneIndex> bone = binder.node(bone_name);
        if (role && bone) overrides.roles[*role] = *bone;
    }
    const AnatomySpec& anatomy = spec.anatomy;
    if (anatomy.legs) overrides.legs = binder.runs(*anatomy.legs);
    if (anatomy.tails) overrides.tails = binder.runs(*anatomy.tails);
    if (anatomy.wings) overrides.wings = binder.runs(*anatomy.wings);
    if (anatomy.jaw) overrides.jaw = binder.node(*anatomy.jaw);
    return overrides;
}

}  // namespace animspec
