#include <algorithm>

#include "motion/ik/goal.hpp"
#include "motion/passes.hpp"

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

void drive_chain(const Program& program, std::size_t driver, Baked& baked) {
    const Chain& chain = std::get<Chain>(program.rigging.drivers[driver]);
    Clip& clip = baked.clip;
    if (!has_work(program, chain, clip)) return;
    const std::vector<Moment> moments = clip.moments();
    const std::vector<Goal> goals = goals_of(program, chain, clip, moments);
    (chain.links.empty() ? solve_limb_chain : solve_long_chain)(program, chain, goals, clip);
    ChainRecord& record = baked.chains.emplace_back(ChainRecord{driver});
    for (std::size_t i = 0; i < moments.size(); ++i) {
        if (!moments[i].before_snap) record.frames.push_back({goals[i].tip, goals[i].weight});
    }
}

void add_keyed_snaps(const Rigging& rigging, Clip& clip) {
    for (const Target* target : rigging.targets()) {
        clip.add_snaps(target->controls.jumps());
        clip.add_snaps(target->rotation.jumps());
        for (const Target::Path& path : target->paths) {
            clip.add_snaps(path.points.jumps());
            clip.add_snaps(path.share.jumps());
        }
    }
    for (const Driver& driver : rigging.drivers) {
        if (const auto* chain = std::get_if<Chain>(&driver)) clip.add_snaps(chain->blend.jumps());
    }
}

void follow_targets(const Program& program, Baked& baked) {
    add_keyed_snaps(program.rigging, baked.clip);
    for (std::size_t driver = 0; driver < program.rigging.drivers.size(); ++driver) {
        if (const auto* aim = std::get_if<Aim>(&program.rigging.drivers[driver])) {
            solve_aim(program, *aim, baked.clip);
        } else {
            drive_chain(program, driver, baked);
        }
    }
}

void measure_misses(const Program& program, Baked& baked) {
    PoseView pose(program.skeleton(), baked.clip);
    for (int frame = 0; frame <= baked.clip.last_frame() && !baked.chains.empty(); ++frame) {
        pose.go_to({frame});
        for (ChainRecord& record : baked.chains) {
            ChainRecord::Frame& asked = record.frames[frame];
            asked.miss =
                (std::get<Chain>(program.rigging.drivers[record.driver]).limb.tip(pose) - asked.target)
                    .norm();
        }
    }
}

}  // namespace

Pass targets_pass(Binder& binder) {
    return binder.program.rigging.drivers.empty() ? Pass() : follow_targets;
}

Pass misses_pass(Binder& binder) {
    return binder.program.rigging.drivers.empty() ? Pass() : measure_misses;
}

}  // namespace animspec
