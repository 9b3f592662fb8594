// Gauss-Newton over a whole stretch at once, so that a limb gives way before it meets anything.
#include <algorithm>

#include "motion/avoid/detour.hpp"
#include "solve/banded.hpp"

namespace animspec {
namespace {

constexpr int kNumbers = Change::RowsAtCompileTime;

/// A difference between neighbouring changes, whose square is a cost.
struct Roughness {
    std::array<int, 3> samples{-1, -1, -1};
    std::array<double, 3> factors{};

    Change of(const std::vector<Change>& changes) const {
        Change sum = Change::Zero();
        for (int i = 0; i < 3; ++i) {
            if (samples[i] >= 0) sum += factors[i] * changes[samples[i]];
        }
        return sum;
    }
};

/// With these, a change dies away as a critically damped spring does.
std::vector<Roughness> roughness_of(const Stretch& stretch) {
    constexpr double kSettleSeconds = 0.08;
    const double settle = kSettleSeconds * stretch.fps;
    const int size = stretch.size();
    const auto index = [&](int i) { return stretch.is_a_ring ? (i + size) % size : i < size ? i : -1; };
    std::vector<Roughness> terms;
    for (int i = 0; i < size + (stretch.is_a_ring ? 0 : 1); ++i) {
        if (!stretch.follows_on[i]) continue;
        terms.push_back({{index(i - 1), index(i), -1}, {-std::sqrt(2.0) * settle, std::sqrt(2.0) * settle}});
        if (i < size && stretch.follows_on[i + 1])
            terms.push_back({{index(i - 1), index(i), index(i + 1)},
                             {settle * settle, -2 * settle * settle, settle * settle}});
    }
    return terms;
}

struct Trial {
    std::vector<Change> changes;
    std::vector<Slope> slopes;
    double cost = 0;
};

Trial tried(const Stretch& stretch, const std::vector<Roughness>& terms, std::vector<Change> changes) {
    Trial trial{std::move(changes), std::vector<Slope>(stretch.size())};
    for (int i = 0; i < stretch.size(); ++i)
        trial.cost += stretch.limbs[i].cost(trial.changes[i], &trial.slopes[i]);
    for (const Roughness& term : terms) trial.cost += term.of(trial.changes).squaredNorm();
    return trial;
}

/// `damping` shortens it, for each sample.
Eigen::VectorXd step_from(const Trial& trial, const Stretch& stretch, const std::vector<Roughness>& terms,
                          double damping) {
    std::vector<int> firsts;
    for (int i = 0; i < stretch.size(); ++i) {
        const bool closes_the_ring = stretch.is_a_ring && i + 2 >= stretch.size();
        for (int k = 0; k < kNumbers; ++k)
            firsts.push_back(closes_the_ring || i < 2 ? 0 : (i - 2) * kNumbers + k);
    }
    Eigen::VectorXd downhill(firsts.size());
    BandedSystem system(std::move(firsts));
    for (int i = 0, first = 0; i < stretch.size(); ++i, first += kNumbers) {
        downhill.segment<kNumbers>(first) = -trial.slopes[i].gradient;
        for (int row = 0; row < kNumbers; ++row) {
            for (int column = 0; column <= row; ++column)
                system.at(first + row, first + column) = trial.slopes[i].curvature(row, column);
            system.at(first + row, first + row) += damping;
        }
    }
    for (const Roughness& term : terms) {
        const Change rough = term.of(trial.changes);
        for (int a = 0; a < 3; ++a) {
            const int row = term.samples[a] * kNumbers;
            if (row < 0) continue;
            downhill.segment<kNumbers>(row) -= term.factors[a] * rough;
            for (int b = 0; b < 3; ++b) {
                const int column = term.samples[b] * kNumbers;
                for (int k = 0; k < kNumbers && column >= 0 && column <= row; ++k)
                    system.at(row + k, column + k) += term.factors[a] * term.factors[b];
            }
        }
    }
    return system.solve(downhill);
}

}  // namespace

std::vector<Change> refine_detour(const Stretch& stretch, std::vector<Change> changes) {
    constexpr int kMostSteps = 40;
    constexpr double kLongestStep = 0.3;
    constexpr double kDoneBelow = 0.002;
    const std::vector<Roughness> terms = roughness_of(stretch);
    Trial best = tried(stretch, terms, std::move(changes));
    double damping = 1;
    for (int round = 0; round < kMostSteps; ++round) {
        const Eigen::VectorXd step = step_from(best, stretch, terms, damping);
        const double longest = step.cwiseAbs().maxCoeff();
        std::vector<Change> next = best.changes;
        for (int i = 0; i < stretch.size(); ++i)
            next[i] += kLongestStep / std::max(longest, kLongestStep) *
                       step.segment<kNumbers>(Eigen::Index{i} * kNumbers);
        Trial trial = tried(stretch, terms, std::move(next));
        const bool is_better = trial.cost < best.cost;
        const bool is_done =
            longest < kDoneBelow || (is_better && damping < 10 && trial.cost > 0.999 * best.cost);
        if (is_better) best = std::move(trial);
        if (is_done) break;
        damping = is_better ? damping / 3 : std::max(6 * damping, 3.0);
    }
    return std::move(best.changes);
}

Pose cleared_pose(const Avoider& avoider, Pose pose) {
    PoseEditor editor(avoider.body.skeleton(), pose);
    const Stretch moment{{PosedLimb(avoider, editor, 0)}, {false, false}};
    moment.limbs[0].apply(refine_detour(moment, {easiest_swing(moment.limbs[0])})[0], editor);
    return pose;
}

}  // namespace animspec
