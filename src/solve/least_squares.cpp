// Gauss-Newton steps, each halved until it is an improvement.
#include "solve/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

namespace animspec {
namespace {

constexpr double kPrecision = 1e-4;

class Descent {
public:
    Descent(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at)
        : unknowns_(unknowns), errors_at_(errors_at) {
        for (const Unknown& unknown : unknowns)
            values_.push_back(std::clamp(unknown.value, unknown.low, unknown.high));
        errors_ = errors_of(values_);
    }

    const std::vector<double>& values() const { return values_; }

    bool improve() {
        if (errors_.isZero(0)) return false;
        for (Eigen::VectorXd step = full_step(); step.norm() > kPrecision; step /= 2) {
            std::vector<double> tried = values_;
            for (int i = 0; i < step.size(); ++i)
                tried[i] = std::clamp(tried[i] + step[i], unknowns_[i].low, unknowns_[i].high);
            const auto errors = errors_of(tried);
            if (!(errors.squaredNorm() < errors_.squaredNorm())) continue;
            values_ = std::move(tried);
            errors_ = errors;
            return true;
        }
        return false;
    }

private:
    /// Valid until the next call.
    Eigen::Map<const Eigen::VectorXd> errors_of(const std::vector<double>& values) {
        buffer_.clear();
        errors_at_(values, buffer_);
        return {buffer_.data(), std::ssize(buffer_)};
    }

    Eigen::VectorXd full_step() {
        constexpr double kNudge = 1e-6;
        const int count = static_cast<int>(values_.size());
        Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(errors_.size(), count);
        std::vector<double> nudged = values_;
        for (int i = 0; i < count; ++i) {
            if (unknowns_[i].low == unknowns_[i].high) continue;
            nudged[i] += kNudge;
            slopes.col(i) = (errors_of(nudged) - errors_) / kNudge;
            nudged[i] = values_[i];
            // One that presses against its bound stays there.
            if (values_[i] == (slopes.col(i).dot(errors_) > 0 ? unknowns_[i].low : unknowns_[i].high))
                slopes.col(i).setZero();
        }
        Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes);
        normal.diagonal().array() += 1e-9;
        return -normal.ldlt().solve(slopes.transpose().lazyProduct(errors_).eval());
    }

    const std::vector<Unknown>& unknowns_;
    const ErrorsAt& errors_at_;
    std::vector<double> values_;
    Eigen::VectorXd errors_;
    std::vector<double> buffer_;
};

}  // namespace

std::vector<double> least_squares(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at) {
    constexpr int kMostSteps = 30;
    Descent descent(unknowns, errors_at);
    for (int step = 0; step < kMostSteps; ++step) {
        if (!descent.improve()) break;
    }
    return descent.values();
}

}  // namespace animspec
