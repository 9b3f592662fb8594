#include "anim/world_turn.hpp"
#include "base/text.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kShortestStrideMm = 100;

bool states_its_direction(const Motion& motion) {
    if (motion.author && motion.author->spec.gait) return true;
    const std::optional<RootMotion> root_motion =
        motion.author ? motion.author->program.root_motion : std::nullopt;
    if (root_motion && root_motion->kind == RootMotionKind::Velocity &&
        root_motion->velocity.dot(motion.body.space.forward) <= 0)
        return true;
    const Value* direction = motion.style.find("direction");
    if (direction != nullptr && !(direction->is_text() && to_lower(direction->text()) == "forward"))
        return true;
    return motion.style.find("direction_deg") != nullptr;
}

/// How far the lower foot of each pair moves under the hips, each way, and how far the hips travel.
struct StanceTravel {
    double forward = 0;
    double backward = 0;
    double body_forward = 0;
};

StanceTravel stance_travel(const Motion& motion) {
    const Body& body = motion.body;
    const BoneIndex pelvis = motion.skeleton().parent(motion.body.legs.front().upper);
    StanceTravel travel;
    PoseView before(motion.skeleton(), motion.clip);
    PoseView now = before;
    for (int frame = 1; frame <= motion.clip.last_frame() && pelvis != kNoBone; ++frame) {
        before.go_to({frame - 1});
        now.go_to(motion.clip.arrival(frame));
        const double heading = heading_of(turn_from_rest(now, pelvis));
        const Vec3 ahead = turn_about(CharacterSpace::up(), heading) * body.space.forward;
        const double carried = (now.position(pelvis) - before.position(pelvis)).dot(ahead);
        const auto height = [&](std::size_t leg) {
            return motion.body.legs[leg].tip(before).y() + motion.body.legs[leg].tip(now).y() -
                   2 * body.legs[leg].ankle.y();
        };
        for (std::size_t left = 0; left + 1 < motion.body.legs.size(); left += 2) {
            // Legs that swing stiffly are level with each other, and say nothing about the way that they
            // walk.
            if (std::abs(height(left) - height(left + 1)) < motion.metres(4)) continue;
            const Limb& lower = motion.body.legs[height(left) < height(left + 1) ? left : left + 1];
            const double step = (lower.tip(now) - lower.tip(before)).dot(ahead) - carried;
            (step > 0 ? travel.forward : travel.backward) += std::abs(step);
        }
        travel.body_forward += carried;
    }
    return travel;
}

}  // namespace

void check_gait_direction(Motion& motion) {
    if (!motion.intent_is("locomotion") || motion.body.legs.size() < 2 || states_its_direction(motion))
        return;
    const StanceTravel travel = stance_travel(motion);
    const double stride = motion.metres(kShortestStrideMm);
    if (travel.forward < 1.5 * travel.backward || travel.forward < stride || travel.body_forward < -stride)
        return;
    const Excess excess{{0, motion.clip.last_frame()}, 0, 1000 * (travel.forward - travel.backward)};
    Diagnostic& finding =
        motion.report(Code::BackwardGait, foot_of(motion.body.legs.front()), excess, "mm",
                      "and the other feet walk backward: while down they move", " forward under the hips");
    if (!motion.author) return;
    finding.origin = cause_of_turn(motion, motion.body.legs.front().upper, 0);
    finding.help =
        R"(bend the knee of the leg that swings forward, and keep the other straight; or say "style": {"direction": "backward"})";
}

}  // namespace animspec::lint
