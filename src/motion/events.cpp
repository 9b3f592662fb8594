#include <algorithm>

#include "motion/stages.hpp"

namespace animspec {
namespace {

// A footstep is a foot that comes down this low after it has been this high. For hips at 0.95 m.
constexpr double kDownHeight = 0.003;
constexpr double kUpHeight = 0.012;

std::string footstep_of(const Program& program, std::size_t leg) {
    return "footstep_" + program.rig->legs[leg].name;
}

bool lasts_whole_clip(const Program& program, const Stance& stance) {
    return stance.frames.last - stance.frames.first >= program.last_frame - 1;
}

bool is_kept_on_the_ground(const Program& program, const Baked& baked, std::size_t leg) {
    const Chain* chain = program.rigging.chain_of_leg(leg);
    if (program.gait || (chain != nullptr && chain->follows_target())) return true;
    const auto never_leaves = [&](const Stance& stance) {
        return stance.leg == leg && lasts_whole_clip(program, stance);
    };
    return program.ground_contact && std::none_of(baked.stances.begin(), baked.stances.end(), never_leaves);
}

void add_landings(const Program& program, std::size_t leg, Baked& baked) {
    std::vector<double> heights;
    PoseView pose(program.skeleton(), baked.clip.poses.front());
    for (const Pose& frame : baked.clip.poses) {
        pose.look_at(frame);
        heights.push_back(program.ground.clearance(
                              sole_points(*program.rig, program.rig->legs[leg], program.legs[leg], pose)) /
                          program.body_scale());
    }
    // A loop's first lap only finds out whether the foot is up at the seam.
    bool is_up = false;
    const int frames = program.loop ? program.last_frame : program.last_frame + 1;
    for (int i = program.loop ? -frames : 0; i < frames; ++i) {
        const double height = heights[(i + frames) % frames];
        if (is_up && height < kDownHeight && i >= 0) baked.events.push_back({i, footstep_of(program, leg)});
        if (height < kDownHeight || height > kUpHeight) is_up = height > kUpHeight;
    }
}

}  // namespace

void collect_events(const Program& program, Baked& baked) {
    if (program.ground_contact && program.ground_contact->contacts) {
        for (const Stance& stance : baked.stances) {
            if (!lasts_whole_clip(program, stance))
                baked.events.push_back({stance.frames.first, footstep_of(program, stance.leg)});
        }
    } else {
        for (std::size_t leg = 0; leg < program.legs.size(); ++leg) {
            if (is_kept_on_the_ground(program, baked, leg)) add_landings(program, leg, baked);
        }
    }
    std::erase_if(baked.events, [&program](const Event& step) { return program.is_limp_at(step.frame); });
    baked.events.insert(baked.events.end(), program.events.begin(), program.events.end());
    std::sort(baked.events.begin(), baked.events.end());
    baked.events.erase(std::unique(baked.events.begin(), baked.events.end()), baked.events.end());
}

}  // namespace animspec
