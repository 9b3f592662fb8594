#include <algorithm>

#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {

void check_prop_seams(Motion& motion) {
    constexpr double kLargestJumpMm = 20;
    if (!motion.author || !motion.clip.loop) return;
    const Baked& baked = motion.author->baked;
    const Place lap = baked.trajectory.lap_about(motion.body.standing_point());
    for (std::size_t i = 0; i < baked.props.size(); ++i) {
        const Prop& prop = motion.author->program.props[i];
        if (prop.carries.empty()) continue;
        const Vec3 first = baked.props[i].local(0, {0}).translation;
        const Vec3 last = baked.props[i].local(0, {motion.clip.last_frame()}).translation;
        const double jump = std::min((last - first).norm(), (last - lap.apply(first)).norm());
        if (jump <= motion.metres(kLargestJumpMm)) continue;
        motion.diagnostics.add(Code::LoopSeam, prop.origin,
                               "the prop " + in_quotes(prop.name) + " jumps " +
                                   format_number(1000 * jump, 0) + " mm where the clip loops",
                               "put it back before the end, or make it \"held_by\" the hand throughout");
    }
}

}  // namespace animspec::lint
