// Props follow the hands as those end up, so nothing that moves a hand can part the two.
#include "motion/passes.hpp"

namespace animspec {
namespace {

Clip motion_of(const Program& program, const Prop& prop, const Baked& baked) {
    const auto ground_at = [&baked](int frame) {
        const Place back = baked.removed_travel.empty() ? Place{} : baked.removed_travel[frame].inverse();
        return Placement{back.turn(), back.shift};
    };
    Clip motion(Pose(1), program.last_frame, program.fps, program.loop);
    if (!prop.carries.empty()) motion.add_snaps(baked.clip.snaps());
    PoseView pose(program.skeleton(), baked.clip);
    const Prop::Carry* carry = prop.starts_held ? &prop.carries.front() : nullptr;
    // Its place beside what bears it: a bone at rest, or the ground.
    Placement grip = prop.starts_held
                         ? carry->grip
                         : Placement{.shift = program.ground_offset * CharacterSpace::up()} * prop.start;
    for (const Moment moment : motion.moments()) {
        pose.go_to(moment);
        const auto bearer = [&] {
            return carry != nullptr ? placement_of(pose, carry->bone) : ground_at(moment.frame);
        };
        const Placement place = bearer() * grip;
        motion.set_local(0, moment, {place.turn.normalized(), place.shift});
        if (moment.before_snap || prop.carry_at(moment.frame) == carry) continue;
        carry = prop.carry_at(moment.frame);
        grip = bearer().inverse() * place;
    }
    return motion;
}

void move_props(const Program& program, Baked& baked) {
    for (const Prop& prop : program.props) baked.props.push_back(motion_of(program, prop, baked));
}

}  // namespace

Pass props_pass(Binder& binder) {
    return binder.program.props.empty() ? Pass() : move_props;
}

}  // namespace animspec
