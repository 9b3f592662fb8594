#include "project/batch/collisions.hpp"

#include <map>

#include "base/text.hpp"

namespace animspec::batch {
namespace {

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
