#include <algorithm>

#include "bake/ik/goal.hpp"
#include "bake/stages.hpp"

namespace animspec {
namespace {

bool is_posed(const Program& program, const Chain& chain, const Clip& clip) {
    for (BoneIndex bone = chain.last_bone(); bone >= chain.limb.upper;
         bone = program.skeleton().parent(bone)) {
        if (ever_turns(clip, bone, program.neutral().pose[bone].rotation)) return true;
    }
    return false;
}

bool has_work(const Program& program, const Chain& chain, const Clip& clip) {
    if (chain.holds_rest) return !program.ground_contact && !is_posed(program, chain, clip);
    return chain.target || chain.pole;
}

void drive_chain(const Program& program, const Chain& chain, Clip& clip) {
    if (!has_work(program, chain, clip)) return;
    const std::vector<Goal> goals = goals_of(program, chain, clip, clip.moments());
    (chain.links.empty() ? solve_limb_chain : solve_long_chain)(program, chain, goals, clip);
}

}  // namespace

void follow_targets(const Program& program, Baked& baked) {
    for (const Driver& driver : program.rigging.drivers) {
        if (const auto* chain = std::get_if<Chain>(&driver)) {
            drive_chain(program, *chain, baked.clip);
        } else {
            solve_aim(program, std::get<Aim>(driver), baked.clip);
        }
    }
}

}  // namespace animspec
