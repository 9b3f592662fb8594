// Gauss-Newton steps, each damped until it is an improvement.
#include "solve/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

namespace animspec {
namespace {

using Column = Eigen::VectorXd;

/// A sum of squares of linear terms.
struct Quadratic {
    Eigen::MatrixXd normal;
    Column gradient;

    void add(const Eigen::Ref<const Column>& slopes, double error) {
        for (int i = 0; i < slopes.size(); ++i) {
            if (slopes[i] != 0) normal.col(i) += slopes[i] * slopes;
        }
        gradient += error * slopes;
    }

    void fix(int index, double value) {
        gradient += value * normal.col(index);
        normal.row(index).setZero();
        normal.col(index).setZero();
        normal(index, index) = 1;
        gradient[index] = -value;
    }
};

class Descent {
public:
    Descent(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at, std::size_t one_sided)
        : unknowns_(unknowns),
          errors_at_(errors_at),
          count_(static_cast<int>(unknowns.size())),
          one_sided_(static_cast<int>(one_sided)) {
        for (const Unknown& unknown : unknowns)
            values_.push_back(std::clamp(unknown.value, unknown.low, unknown.high));
        errors_ = errors_of(values_);
    }

    const std::vector<double>& values() const { return values_; }

    bool improve() {
        constexpr double kPrecision = 1e-4;
        const double cost = cost_of(errors_);
        if (cost == 0) return false;
        measure_slopes();
        for (Column step = damped_step(); step.norm() > kPrecision; step = damped_step()) {
            std::vector<double> tried = values_;
            for (int i = 0; i < count_; ++i)
                tried[i] = std::clamp(tried[i] + step[i], unknowns_[i].low, unknowns_[i].high);
            const auto errors = errors_of(tried);
            if (!(cost_of(errors) < cost)) {
                damping_ = std::max(4 * damping_, 1.0);
                continue;
            }
            damping_ /= 4;
            values_ = std::move(tried);
            errors_ = errors;
            return true;
        }
        return false;
    }

private:
    /// Valid until the next call.
    Eigen::Map<const Column> errors_of(const std::vector<double>& values) {
        buffer_.clear();
        errors_at_(values, buffer_);
        return {buffer_.data(), std::ssize(buffer_)};
    }

    double cost_of(const Eigen::Ref<const Column>& errors) const {
        return errors.head(one_sided_).cwiseMax(0).squaredNorm() +
               errors.tail(errors.size() - one_sided_).squaredNorm();
    }

    void measure_slopes() {
        constexpr double kNudge = 1e-6;
        slopes_.setZero(count_, errors_.size());
        std::vector<double> nudged = values_;
        for (int i = 0; i < count_; ++i) {
            if (unknowns_[i].low == unknowns_[i].high) continue;
            nudged[i] += kNudge;
            slopes_.row(i) = (errors_of(nudged) - errors_).transpose() / kNudge;
            nudged[i] = values_[i];
        }
    }

    /// Takes in the limits and bounds one at a time, in the order that the step runs into them.
    Column damped_step() const {
        Quadratic cost{(damping_ + 1e-9) * Eigen::MatrixXd::Identity(count_, count_), Column::Zero(count_)};
        std::vector<int> slack;
        for (int k = 0; k < errors_.size(); ++k) {
            if (k < one_sided_ && errors_[k] <= 0) {
                slack.push_back(k);
            } else {
                cost.add(slopes_.col(k), errors_[k]);
            }
        }
        std::vector<std::pair<int, double>> fixed;
        while (true) {
            Quadratic held = cost;
            for (const auto& [index, value] : fixed) held.fix(index, value);
            Column step = -held.normal.llt().solve(held.gradient);
            const auto [limit, limit_share] = first_limit(slack, step);
            const auto [bound, bound_share] = first_bound(step);
            if (!(std::min(limit_share, bound_share) < 1)) return step;
            if (limit_share < bound_share) {
                cost.add(slopes_.col(limit), errors_[limit]);
                std::erase(slack, limit);
            } else {
                fixed.emplace_back(bound, room(bound, step[bound]));
            }
        }
    }

    double room(int index, double way) const {
        return (way < 0 ? unknowns_[index].low : unknowns_[index].high) - values_[index];
    }

    // Each gives an index, and the share of the step that gets there: 1 if it meets none.
    std::pair<int, double> first_limit(const std::vector<int>& slack, const Column& step) const {
        std::pair first{0, 1.0};
        for (const int k : slack) {
            const double rise = slopes_.col(k).dot(step);
            if (-errors_[k] < first.second * rise) first = {k, -errors_[k] / rise};
        }
        return first;
    }

    std::pair<int, double> first_bound(const Column& step) const {
        std::pair first{0, 1.0};
        for (int i = 0; i < count_; ++i) {
            if (std::abs(room(i, step[i])) < first.second * std::abs(step[i]))
                first = {i, room(i, step[i]) / step[i]};
        }
        return first;
    }

    const std::vector<Unknown>& unknowns_;
    const ErrorsAt& errors_at_;
    int count_;
    int one_sided_;
    double damping_ = 0;
    std::vector<double> values_;
    Column errors_;
    Eigen::MatrixXd slopes_;  ///< A column for each error.
    std::vector<double> buffer_;
};

}  // namespace

std::vector<double> least_squares(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at,
                                  std::size_t one_sided) {
    constexpr int kMostSteps = 20;
    Descent descent(unknowns, errors_at, one_sided);
    for (int step = 0; step < kMostSteps; ++step) {
        if (!descent.improve()) break;
    }
    return descent.values();
}

}  // namespace animspec
