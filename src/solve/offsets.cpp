#include "solve/offsets.hpp"

#include <algorithm>
#include <span>

#include "solve/banded.hpp"

namespace animspec {
namespace {

constexpr int kFixed = -1;

/// An offset is a constant, plus the unknown that it shares with the samples that it is linked to.
struct Offset {
    Vec3 constant = Vec3::Zero();
    int unknown = kFixed;
};

/// Lays out the linked samples from `first` on, and gives how many they are.
int add_linked(const std::vector<OffsetRule>& rules, int first, int end, std::vector<Offset>& offsets,
               int& unknowns) {
    const int size = static_cast<int>(rules.size());
    int last = first;
    for (; last + 1 < end && rules[(last + 1) % size].step; ++last)
        offsets[(last + 1) % size].constant = offsets[last % size].constant + *rules[(last + 1) % size].step;
    std::optional<Vec3> shift;
    for (int i = first; i <= last && !shift; ++i) {
        if (const auto& value = rules[i % size].value) shift = *value - offsets[i % size].constant;
    }
    for (int i = first; i <= last; ++i) {
        Offset& offset = offsets[i % size];
        offset = shift ? Offset{rules[i % size].value.value_or(offset.constant + *shift)}
                       : Offset{offset.constant, unknowns};
    }
    if (!shift) ++unknowns;
    return last - first + 1;
}

/// A ring of links must come back to its start, so they share what they miss it by.
std::vector<OffsetRule> opened_ring(std::vector<OffsetRule> rules) {
    Vec3 gap = Vec3::Zero();
    for (const OffsetRule& rule : rules) gap += *rule.step;
    for (OffsetRule& rule : rules) *rule.step -= gap / static_cast<double>(rules.size());
    rules.front().step.reset();
    return rules;
}

/// The normal equations of a sum of squares. They are banded, but for the corners in a cycle.
class NormalEquations {
public:
    NormalEquations(const std::vector<Offset>& offsets, int unknowns, bool is_cyclic)
        : offsets_(offsets),
          left_(band_of(unknowns, is_cyclic)),
          right_(Eigen::MatrixX3d::Zero(unknowns, 3)) {}

    /// Adds the square of the sum of `factors` times the offsets from `first` on, less `wish`.
    void add(int first, std::span<const double> factors, const Vec3& wish = Vec3::Zero()) {
        const auto at = [&](std::size_t k) -> const Offset& {
            return offsets_[(first + k) % offsets_.size()];
        };
        for (std::size_t row = 0; row < factors.size(); ++row) {
            if (at(row).unknown == kFixed) continue;
            right_.row(at(row).unknown) += factors[row] * wish.transpose();
            for (std::size_t k = 0; k < factors.size(); ++k) {
                const double product = factors[row] * factors[k];
                right_.row(at(row).unknown) -= product * at(k).constant.transpose();
                if (at(k).unknown != kFixed && at(k).unknown <= at(row).unknown)
                    left_.at(at(row).unknown, at(k).unknown) += product;
            }
        }
    }

    Eigen::MatrixX3d solve() { return left_.solve(right_); }

private:
    static std::vector<int> band_of(int unknowns, bool is_cyclic) {
        std::vector<int> firsts(unknowns);
        for (int row = 2; row < unknowns - (is_cyclic ? 2 : 0); ++row) firsts[row] = row - 2;
        return firsts;
    }

    const std::vector<Offset>& offsets_;
    BandedSystem left_;
    Eigen::MatrixX3d right_;
};

Eigen::MatrixX3d solve_unknowns(const std::vector<OffsetRule>& rules, const std::vector<Offset>& offsets,
                                int unknowns, Smoothness smoothness) {
    const double speed = std::sqrt(2.0) * smoothness.settle;
    const double bend = smoothness.settle * smoothness.settle;
    const int size = static_cast<int>(offsets.size());
    NormalEquations equations(offsets, unknowns, smoothness.cyclic);
    for (int i = 0; i < size; ++i) {
        equations.add(i, std::array{rules[i].pull}, rules[i].pull * rules[i].wish);
        if (smoothness.cyclic || i + 1 < size) equations.add(i, std::array{-speed, speed});
        if (smoothness.cyclic || i + 2 < size) equations.add(i, std::array{bend, -2 * bend, bend});
    }
    return equations.solve();
}

}  // namespace

std::vector<Vec3> least_offsets(const std::vector<OffsetRule>& rules, Smoothness smoothness) {
    const int size = static_cast<int>(rules.size());
    int start = 0;
    while (smoothness.cyclic && start < size && rules[start].step) ++start;
    if (size > 0 && start == size) return least_offsets(opened_ring(rules), smoothness);

    std::vector<Offset> offsets(size);
    int unknowns = 0;
    for (int first = start; first < start + size;)
        first += add_linked(rules, first, start + size, offsets, unknowns);
    const Eigen::MatrixX3d solved =
        unknowns > 0 ? solve_unknowns(rules, offsets, unknowns, smoothness) : Eigen::MatrixX3d();
    std::vector<Vec3> result;
    result.reserve(size);
    for (const Offset& offset : offsets)
        result.push_back(offset.unknown == kFixed
                             ? offset.constant
                             : Vec3(offset.constant + solved.row(offset.unknown).transpose()));
    return result;
}

std::vector<double> least_offsets_above(const std::vector<double>& floor, const std::vector<double>& wishes,
                                        Smoothness smoothness) {
    constexpr int kRounds = 6;
    std::vector<OffsetRule> rules(floor.size());
    for (std::size_t i = 0; i < wishes.size(); ++i) rules[i].wish.x() = wishes[i];
    std::vector<Vec3> offsets = least_offsets(rules, smoothness);
    const auto shortfall = [&](std::size_t i) { return i < floor.size() ? floor[i] - offsets[i].x() : 0; };
    // Each round rests the curve on the points that it falls furthest below.
    for (int round = 0; round < kRounds; ++round) {
        bool is_short = false;
        for (std::size_t i = 0; i < floor.size(); ++i) {
            if (shortfall(i) < 1e-9 || shortfall(i) < std::max(shortfall(i - 1), shortfall(i + 1))) continue;
            rules[i].value = Vec3(floor[i], 0, 0);
            is_short = true;
        }
        if (!is_short) break;
        offsets = least_offsets(rules, smoothness);
    }
    std::vector<double> result(floor.size());
    for (std::size_t i = 0; i < floor.size(); ++i) result[i] = std::max(offsets[i].x(), floor[i]);
    return result;
}

}  // namespace animspec
