// Chains of one or two bones. Each moment has a closed form; only the way that the joint points is
// steadied over time.
#include "body/folding.hpp"
#include "motion/ik/goal.hpp"
#include "solve/lag.hpp"

namespace animspec {
namespace {

/// A solved limb, in the space of the bone that holds it.
struct LimbPlane {
    Vec3 line;
    Vec3 hinge;
    Vec3 guide;  ///< What set the hinge: the pole's direction, or the hinge of the pose.
};

class LimbSolver {
public:
    LimbSolver(const Program& program, const Chain& chain)
        : program_(program), chain_(chain), limb_(chain.limb) {
        const Body& body = *program.body;
        const auto& role = body.roles[limb_.upper];
        if (!role || role->part != Part::UpperArm || limb_.lower == kNoBone) return;
        const PoseView standing(body.skeleton(), body.standing.pose);
        const Quat inward = standing.parent_world(limb_.upper).rotation.conjugate();
        const Vec3 outward = direction_or(
            across(horizontal(standing.position(limb_.upper) - standing.position(body.twin(limb_.upper))),
                   body.space.forward),
            Vec3::Zero());
        centre_ = inward * (body.space.forward + 0.6 * outward - 0.2 * CharacterSpace::up()).normalized();
        // An arm that nothing poses points its elbow as a hanging arm would, whatever the rig's rest pose.
        if (!program.named.has(limb_.upper, Channel::Rotation))
            start_ = body.standing.pose[limb_.upper].rotation;
    }

    /// Bends and swings the limb to its goal.
    LimbPlane solve(PoseEditor& pose, const Goal& goal) const {
        const Vec3 root = pose.position(limb_.upper);
        const Reach reach = chain_.soften > 0 || chain_.most_stretch > 1
                                ? reach_of(chain_, root, limb_.reach(pose), goal.tip)
                                : Reach{goal.tip};
        stretch_chain(pose, chain_, reach.extra_length);
        if (limb_.lower == kNoBone) {
            reach_for(pose, limb_, reach.tip);
            return {Vec3::UnitY(), Vec3::UnitX(), Vec3::UnitX()};
        }
        if (start_) pose.set_local_rotation(limb_.upper, *start_);
        const Quat holder = pose.parent_world(limb_.upper).rotation;
        if (!limb_.folds.empty()) fold_to_span(pose, limb_, (reach.tip - root).norm(), 0);
        const TwoBones bones = limb_.in_world(pose);
        TwoBoneTurns turns = limb_.folds.empty()
                                 ? solve_two_bones(bones, reach.tip, chain_.flexion)
                                 : TwoBoneTurns{.bend = Quat::Identity(),
                                                .swing = turn_between(bones.tip - root, reach.tip - root)};
        const Vec3 bent = bones.joint + turns.bend * (bones.tip - bones.joint) - root;
        const Vec3 line = direction_or(reach.tip - root, direction_or(bent, Vec3::UnitY()));
        // The shortest swing spins an arm that passes overhead. By way of the middle of its range, it does
        // not.
        if (centre_)
            turns.swing = turn_between(holder * *centre_, line) * turn_between(bent, holder * *centre_);

        const double roll = chain_.pole_angle + roll_for(goal, root, line, turns.swing * bones.hinge);
        if (roll != 0) turns.swing = turn_about(line, roll) * turns.swing;
        pose.turn(limb_.lower, turns.bend);
        pose.turn(limb_.upper, turns.swing);
        const Quat inward = holder.conjugate();
        return {inward * line, inward * (turns.swing * bones.hinge),
                inward * (goal.pole ? Vec3(*goal.pole - root) : bones.hinge)};
    }

private:
    double roll_for(const Goal& goal, const Vec3& root, const Vec3& line, const Vec3& hinge) const {
        if (goal.pole) return signed_angle(hinge, (*goal.pole - root).cross(line), line);
        if (!chain_.foot) return 0;
        return goal.end_weight *
               knee_roll_toward_foot(program_.skeleton(), limb_, line, hinge, goal.end_turn);
    }

    const Program& program_;
    const Chain& chain_;
    const Limb& limb_;
    std::optional<Vec3> centre_;
    std::optional<Quat> start_;
};

AngleStep step_between(const LimbPlane& from, const LimbPlane& to, Moment previous, double fps) {
    const double change = signed_angle(turn_between(from.line, to.line) * from.hinge, to.hinge, to.line);
    if (std::abs(change) <= allowed_swing(0, previous, fps)) return {change, allowed_swing(0, previous, fps)};
    return {change, allowed_swing(angle_between(from.line, to.line) + angle_between(from.guide, to.guide),
                                  previous, fps)};
}

}  // namespace

void solve_limb_chain(const Program& program, const Chain& chain, const std::vector<Goal>& goals,
                      Clip& clip) {
    const std::vector<Moment> moments = clip.moments();
    const LimbSolver solver(program, chain);
    std::vector<ChainFinisher> finishers(moments.size(), ChainFinisher(program, chain));
    std::vector<AngleStep> steps(moments.size());
    PoseEditor pose(program.skeleton(), clip);
    LimbPlane previous;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        finishers[i].remember(pose);
        const LimbPlane plane = solver.solve(pose, goals[i]);
        if (i > 0) steps[i] = step_between(previous, plane, moments[i - 1], clip.fps);
        previous = plane;
    }
    const std::vector<double> lags = lag_behind(steps, {.cyclic = clip.loop});
    for (std::size_t i = 0; i < moments.size(); ++i) {
        if (lags[i] == 0) continue;
        pose.go_to(moments[i]);
        roll_limb(pose, chain.limb, lags[i]);
    }
    std::vector<Goal> eased;
    if (chain.target && !chain.target->holds.empty()) ease_arm(program, chain, eased = goals, clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        finishers[i].finish(pose, eased.empty() ? goals[i] : eased[i]);
    }
}

}  // namespace animspec
