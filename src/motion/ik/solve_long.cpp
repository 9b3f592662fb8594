// Chains for the iterative solver. Each moment starts from the one before, so that the chain keeps its bend.
#include <algorithm>
#include <cmath>

#include "motion/ik/goal.hpp"
#include "solve/chain.hpp"

namespace animspec {
namespace {

/// How fast a chain lets go of its last solution and returns to its pose, for each of its lengths that the
/// target travels. A target that stands still leaves the chain still.
constexpr double kForgetRate = 3;

/// One moment's problem, in world space.
struct ChainProblem {
    ChainShape shape;
    ChainAngles posed;
    Vec3 target;
    std::optional<Vec3> pole;
    Vec3 local_target;  ///< These two are from the root, in the space of the bone that holds the chain.
    Vec3 local_pole;
};

/// Leaves the chain stretched, and with its angles at zero.
ChainProblem pose_problem(const Program& program, const Chain& chain, PoseEditor& pose, const Goal& goal) {
    ChainProblem problem{.pole = goal.pole};
    for (const Chain::Link& link : chain.links) {
        const Quat& neutral = program.neutral().pose[link.bone].rotation;
        problem.posed.push_back(
            angles_of(link.axes, pose.local(link.bone).rotation * neutral.conjugate(), link.limits));
        pose.set_local_rotation(link.bone, neutral);
    }
    const auto measure = [&] {
        problem.shape = {{}, chain.limb.tip(pose)};
        for (const Chain::Link& link : chain.links)
            problem.shape.links.push_back(
                {pose.position(link.bone), pose.parent_world(link.bone).rotation * link.axes, link.limits});
    };
    measure();
    const Vec3 root = pose.position(chain.limb.upper);
    const Reach reach = reach_of(chain, root, problem.shape.length(), goal.tip);
    stretch_chain(pose, chain, reach.extra_length);
    if (reach.extra_length > 0) measure();
    const Quat inward = pose.parent_world(chain.limb.upper).rotation.conjugate();
    problem.target = reach.tip;
    problem.local_target = inward * (reach.tip - root);
    problem.local_pole = inward * (goal.pole.value_or(reach.tip) - root);
    return problem;
}

/// Turns the whole chain about its line, by at most `allowed`, until its bulge faces the pole.
ChainAngles face_pole(const ChainProblem& problem, ChainAngles angles, double pole_angle, double allowed) {
    const std::vector<Vec3> points = chain_points(problem.shape, angles);
    const Vec3 line = direction_or(points.back() - points.front(), Vec3::UnitY());
    Vec3 bulge = Vec3::Zero();
    for (const Vec3& point : points) bulge += across(point - points.front(), line);
    if (bulge.norm() < 1e-3 * problem.shape.length()) return angles;
    const double wanted = wrap_angle(signed_angle(bulge, *problem.pole - points.front(), line) + pole_angle);
    const ChainShape::Link& root = problem.shape.links.front();
    const Vec3 turned = angles_of(
        root.axes, turn_about(line, std::clamp(wanted, -allowed, allowed)) * turn_of(root.axes, angles[0]),
        root.limits);
    angles[0] += (turned - angles[0]).unaryExpr(&wrap_angle);
    return solve_chain(problem.shape, angles, problem.target);
}

class LongSolver {
public:
    LongSolver(const Chain& chain, const Clip& clip, std::vector<ChainProblem> problems)
        : chain_(chain),
          fps_(clip.fps),
          moments_(clip.moments()),
          problems_(std::move(problems)),
          solutions_(problems_.size()) {
        solutions_.front() = solve_from(0, problems_.front().posed, kPi);
        run_lap();
        const bool ends_meet = (problems_.back().local_target - problems_.front().local_target).norm() <
                               1e-6 * problems_.front().shape.length();
        if (clip.loop && ends_meet) close_the_loop();
    }

    const ChainAngles& solution(std::size_t i) const { return solutions_[i]; }

private:
    ChainAngles solve_from(std::size_t i, const ChainAngles& start, double allowed_roll) const {
        const ChainAngles angles = solve_chain(problems_[i].shape, start, problems_[i].target);
        return problems_[i].pole ? face_pole(problems_[i], angles, chain_.pole_angle, allowed_roll) : angles;
    }

    void run_lap() {
        for (std::size_t i = 1; i < problems_.size(); ++i) {
            const ChainProblem& before = problems_[i - 1];
            const ChainProblem& now = problems_[i];
            const double travel = (now.local_target - before.local_target).norm();
            const double length = now.shape.length();  // A pose may scale it to nothing.
            const double kept = length > 0 ? std::exp(-kForgetRate * travel / length) : 0;
            ChainAngles start = now.posed;
            for (std::size_t link = 0; link < start.size(); ++link) {
                const Vec3 posed_change = (now.posed[link] - before.posed[link]).unaryExpr(&wrap_angle);
                start[link] += kept * (solutions_[i - 1][link] + posed_change - now.posed[link]);
            }
            const double motion = angle_between(before.local_target, now.local_target) +
                                  angle_between(before.local_pole, now.local_pole);
            solutions_[i] = solve_from(i, start, allowed_swing(motion, moments_[i - 1], fps_));
        }
    }

    /// A second lap starts where the first ended. What still differs at its end is spread over the lap.
    void close_the_loop() {
        solutions_.front() = solutions_.back();
        run_lap();
        const ChainAngles end = solutions_.back();
        for (std::size_t i = 1; i < solutions_.size(); ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(solutions_.size() - 1);
            for (std::size_t link = 0; link < end.size(); ++link)
                solutions_[i][link] += share * (solutions_.front()[link] - end[link]).unaryExpr(&wrap_angle);
            solutions_[i] = solve_chain(problems_[i].shape, solutions_[i], problems_[i].target);
        }
        solutions_.back() = solutions_.front();
    }

    const Chain& chain_;
    double fps_;
    std::vector<Moment> moments_;
    std::vector<ChainProblem> problems_;
    std::vector<ChainAngles> solutions_;
};

}  // namespace

void solve_long_chain(const Program& program, const Chain& chain, const std::vector<Goal>& goals,
                      Clip& clip) {
    const std::vector<Moment> moments = clip.moments();
    std::vector<ChainFinisher> finishers(moments.size(), ChainFinisher(program, chain));
    std::vector<ChainProblem> problems;
    PoseEditor pose(program.skeleton(), clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        finishers[i].remember(pose);
        problems.push_back(pose_problem(program, chain, pose, goals[i]));
    }
    const LongSolver solver(chain, clip, std::move(problems));
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        for (std::size_t k = 0; k < chain.links.size(); ++k) {
            const Chain::Link& link = chain.links[k];
            pose.set_local_rotation(link.bone, turn_of(link.axes, solver.solution(i)[k]) *
                                                   program.neutral().pose[link.bone].rotation);
        }
        finishers[i].finish(pose, goals[i]);
    }
}

}  // namespace animspec
