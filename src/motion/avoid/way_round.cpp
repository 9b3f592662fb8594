// Tries a swing of the whole limb in each of several directions, a few times a second, and finds the cheapest
// way through those choices.
#include <algorithm>

#include "motion/avoid/detour.hpp"

namespace animspec {
namespace {

constexpr int kWays = 18;

struct TriedSwing {
    Vec3 vector = Vec3::Zero();
    double cost = 0;
    int before = 0;  ///< The way that the cheapest path to this one takes at the sample before.
};

using TriedSwings = std::array<TriedSwing, kWays>;

/// Toward the faces and the edges of a cube.
std::vector<Vec3> swing_axes() {
    std::vector<Vec3> axes;
    for (int code = 0; code < 27; ++code) {
        const Eigen::Vector3i axis(code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1);
        if (axis.squaredNorm() == 1 || axis.squaredNorm() == 2)
            axes.push_back(axis.cast<double>().normalized());
    }
    return axes;
}

Change change_of(const Vec3& swing) {
    Change change = Change::Zero();
    change.head<3>() = swing;
    return change;
}

TriedSwings best_swings(const PosedLimb& posed) {
    static const std::vector<Vec3> axes = swing_axes();
    TriedSwings swings;
    swings.fill({Vec3::Zero(), posed.cost(Change::Zero())});
    for (const double angle_deg : {7, 15, 25, 37, 52, 70, 92}) {
        const double angle = radians(angle_deg);
        // A way that costs far more than the best will not be chosen.
        if (angle * angle > 9 * std::ranges::min(swings, {}, &TriedSwing::cost).cost) break;
        for (int way = 0; way < kWays; ++way) {
            if (angle * angle >= swings[way].cost) continue;
            const double cost = posed.cost(change_of(angle * axes[way]), nullptr, swings[way].cost);
            if (cost < swings[way].cost) swings[way] = {angle * axes[way], cost};
        }
    }
    return swings;
}

/// Whether the best swing for an earlier sample serves as well for this one, as it does all through an idle.
bool still_serve(const TriedSwings& swings, double unswung_cost, const PosedLimb& posed) {
    const TriedSwing& best = *std::ranges::min_element(swings, {}, &TriedSwing::cost);
    return std::abs(posed.cost(Change::Zero()) - unswung_cost) <= 0.15 * unswung_cost &&
           posed.cost(change_of(best.vector)) <= 1.3 * best.cost;
}

/// Adds to each swing the cost of the cheapest path to it. To change sides is to pass through.
void lead_on(const TriedSwings& earlier, bool follows_on, TriedSwings& swings) {
    constexpr double kSteadiness = 3;
    constexpr double kCostOfPassingThrough = 200;
    for (TriedSwing& swing : swings) {
        double least = std::numeric_limits<double>::infinity();
        for (int way = 0; way < kWays; ++way) {
            const Vec3& from = earlier[way].vector;
            const double step =
                kSteadiness * (swing.vector - from).squaredNorm() +
                kCostOfPassingThrough *
                    std::max(0.3 * from.norm() * swing.vector.norm() - from.dot(swing.vector), 0.0);
            const double cost = earlier[way].cost + (follows_on ? step : 0);
            if (cost < least) swing.before = way;
            least = std::min(least, cost);
        }
        swing.cost += least;
    }
}

}  // namespace

Change easiest_swing(const PosedLimb& posed) {
    Change best = Change::Zero();
    double least = posed.cost(best);
    for (const double angle_deg : {20, 45, 75}) {
        for (int way = 0; way < 6; ++way) {
            const Change swing = change_of(radians(way < 3 ? angle_deg : -angle_deg) * Vec3::Unit(way % 3));
            const double cost = posed.cost(swing, nullptr, least);
            if (cost < least) best = swing;
            least = std::min(least, cost);
        }
    }
    return best;
}

std::vector<Change> choose_way_round(const Stretch& stretch) {
    constexpr double kSamplesASecond = 12;
    const int last = stretch.size() - 1;
    const int steps = std::clamp(static_cast<int>(std::ceil(last * kSamplesASecond / stretch.fps)), 0, last);
    const auto place = [&](int step) {
        return steps == 0 ? 0 : static_cast<int>(std::int64_t{step} * last / steps);
    };
    std::vector<TriedSwings> table;
    double unswung_cost = 0;
    for (int step = 0; step <= steps; ++step) {
        const PosedLimb& posed = stretch.limbs[place(step)];
        const bool is_as_before = step > 0 && still_serve(table.back(), unswung_cost, posed);
        if (!is_as_before) unswung_cost = posed.cost(Change::Zero());
        table.push_back(is_as_before ? table.back() : best_swings(posed));
    }
    // A ring is gone round three times, and the middle lap is kept, which agrees with itself at the seam.
    const int laps = stretch.is_a_ring ? 3 : 1;
    for (int i = steps + 1; i < laps * (steps + 1); ++i) table.push_back(TriedSwings(table[i - steps - 1]));
    for (int i = 1; i < std::ssize(table); ++i) {
        const int step = i % (steps + 1);
        const auto first = stretch.follows_on.begin();
        const bool flows =
            step == 0 || std::count(first + place(step - 1) + 1, first + place(step) + 1, false) == 0;
        lead_on(table[i - 1], flows, table[i]);
    }
    std::vector<Vec3> chosen(table.size());
    auto way = std::ranges::min_element(table.back(), {}, &TriedSwing::cost) - table.back().begin();
    for (std::size_t i = table.size(); i-- > 0; way = table[i][way].before) chosen[i] = table[i][way].vector;
    const Vec3* lap = &chosen[static_cast<std::size_t>(laps / 2) * (steps + 1)];
    std::vector<Change> changes(stretch.size(), change_of(lap[steps]));
    for (int step = 0; step < steps; ++step) {
        for (int i = place(step); i < place(step + 1); ++i) {
            const double along = static_cast<double>(i - place(step)) / (place(step + 1) - place(step));
            changes[i] = change_of(lap[step] + along * (lap[step + 1] - lap[step]));
        }
    }
    return changes;
}

}  // namespace animspec
