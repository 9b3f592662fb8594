#include <algorithm>

#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kLargestMissMm = 10;

std::vector<double> misses_mm(const Motion& motion, const Chain& chain, const ChainRecord& record) {
    PoseView pose(motion.skeleton(), motion.clip);
    // A single bone can only point, so its target may lie anywhere along it, or as far again.
    const double slack = chain.limb.upper == chain.last_bone() ? chain.limb.reach(pose) : 0;
    std::vector<double> misses;
    for (const ChainRecord::Frame& frame : record.frames)
        misses.push_back(frame.weight < 0.999 ? 0 : 1000 * (frame.miss - slack));
    return misses;
}

}  // namespace

void check_reach(Motion& motion) {
    if (!motion.author) return;
    for (const ChainRecord& record : motion.author->baked.chains) {
        const Chain& chain = std::get<Chain>(motion.author->program.rigging.drivers[record.driver]);
        if (!chain.follows_target()) continue;
        const std::vector<double> misses = misses_mm(motion, chain, record);
        motion.measure("ik_miss_mm", *std::max_element(misses.begin(), misses.end()));
        const std::optional<Excess> excess =
            worst_excess(misses, 1000 * motion.limit(Code::IkUnreachable, kLargestMissMm));
        if (!excess) continue;
        const std::string target = chain.target->name.empty() ? "its target" : in_quotes(chain.target->name);
        Diagnostic& finding = motion.report(Code::IkUnreachable, foot_of(chain.limb), *excess, "mm",
                                            "misses " + target + " by", "");
        finding.origin = chain.target->origin_at(excess->worst_frame);
        const PoseView pose(motion.skeleton(), motion.clip, {excess->worst_frame});
        const Vec3 nearest = motion.body.space.to_character(chain.limb.tip(pose));
        finding.help =
            "it gets as far as [" +
            join({format_number(nearest.x()), format_number(nearest.y()), format_number(nearest.z())}, ", ") +
            "] (right, forward, up); move the target or the body closer, or widen the chain's limits";
    }
}

}  // namespace animspec::lint
