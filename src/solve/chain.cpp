// Damped least squares on the angles themselves, so that limits are plain bounds and the bend spreads evenly.
#include "solve/chain.hpp"

#include <algorithm>

namespace animspec {
namespace {

constexpr int kMostIterations = 120;
constexpr double kLongestPull = 0.25;  ///< Of the chain's length, so that one step stays nearly linear.

struct Attempt {
    ChainAngles angles;
    Vec3 miss;
};

/// For each link, how the tip moves with its pitch, yaw and roll. An angle that `miss` pulls against its
/// limit is left out.
std::vector<Mat3> tip_rates(const ChainShape& shape, const Attempt& attempt) {
    const std::vector<Vec3> points = chain_points(shape, attempt.angles);
    std::vector<Mat3> rates(shape.links.size());
    Quat above = Quat::Identity();
    for (std::size_t i = 0; i < shape.links.size(); ++i) {
        const ChainShape::Link& link = shape.links[i];
        const Vec3& angles = attempt.angles[i];
        const Quat rolled = above * turn_about(link.axes.roll, angles.z());
        above = above * turn_of(link.axes, angles);
        const TurnAxes now{above * link.axes.pitch, rolled * link.axes.yaw, rolled * link.axes.roll};
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 rate = axis_at(now, axis).cross(points.back() - points[i]);
            const bool blocked = rate.dot(attempt.miss) > 0 ? angles[axis] >= link.limits.high[axis]
                                                            : angles[axis] <= link.limits.low[axis];
            rates[i].col(axis) = blocked ? Vec3::Zero() : rate;
        }
    }
    return rates;
}

Attempt attempt_with(const ChainShape& shape, ChainAngles angles, const Vec3& target) {
    for (std::size_t i = 0; i < angles.size(); ++i) angles[i] = shape.links[i].limits.clamp(angles[i]);
    const Vec3 miss = target - chain_points(shape, angles).back();
    return {std::move(angles), miss};
}

Attempt descend(const ChainShape& shape, const ChainAngles& start, const Vec3& target, double close_enough) {
    const double length = shape.length();
    Attempt best = attempt_with(shape, start, target);
    double damping = 0.02;
    for (int i = 0; i < kMostIterations && best.miss.norm() > close_enough && damping < 1e3; ++i) {
        const std::vector<Mat3> rates = tip_rates(shape, best);
        Mat3 normal = damping * length * length * Mat3::Identity();
        for (const Mat3& rate : rates) normal += rate * rate.transpose();
        const Vec3 pull =
            normal.inverse() * (best.miss * std::min(1.0, kLongestPull * length / best.miss.norm()));
        ChainAngles angles = best.angles;
        for (std::size_t link = 0; link < angles.size(); ++link)
            angles[link] += rates[link].transpose() * pull;
        Attempt next = attempt_with(shape, std::move(angles), target);
        const bool better = next.miss.norm() < best.miss.norm();
        if (better) best = std::move(next);
        damping = better ? std::max(damping / 3, 1e-12) : damping * 4;
    }
    return best;
}

}  // namespace

double ChainShape::length() const {
    double total = (tip - links.back().position).norm();
    for (std::size_t i = 1; i < links.size(); ++i)
        total += (links[i].position - links[i - 1].position).norm();
    return total;
}

std::vector<Vec3> chain_points(const ChainShape& shape, const ChainAngles& angles) {
    std::vector<Vec3> points;
    points.reserve(shape.links.size() + 1);
    points.push_back(shape.links.front().position);
    Quat turn = Quat::Identity();
    for (std::size_t i = 0; i < shape.links.size(); ++i) {
        turn = turn * turn_of(shape.links[i].axes, angles[i]);
        const Vec3& next = i + 1 < shape.links.size() ? shape.links[i + 1].position : shape.tip;
        points.emplace_back(points.back() + turn * (next - shape.links[i].position));
    }
    return points;
}

ChainAngles solve_chain(const ChainShape& shape, const ChainAngles& start, const Vec3& target) {
    const Vec3& root = shape.links.front().position;
    const double length = shape.length();
    if (!(length > 0)) return start;
    const double distance = (target - root).norm();
    const Vec3 goal = distance > length ? Vec3(root + (target - root) * (length / distance)) : target;
    const double close_enough = std::min(1e-7 * length, 1e-6);
    const Attempt nearest = descend(shape, start, goal, close_enough);
    if (nearest.miss.norm() <= 50 * close_enough) return nearest.angles;

    // A straight chain has no slope toward a target on its own line, and limits make dead ends. A curled
    // start gets past both. It is taken only if it arrives, lest the chain flit between two near misses.
    for (const double curl : {0.2, -0.2, 0.9, -0.9}) {
        for (const int axis : {0, 2, 1}) {
            ChainAngles curled = nearest.angles;
            for (std::size_t link = 1; link < curled.size(); ++link) curled[link][axis] += curl;
            const Attempt other = descend(shape, curled, goal, close_enough);
            if (other.miss.norm() <= 50 * close_enough) return other.angles;
        }
    }
    return nearest.angles;
}

}  // namespace animspec
