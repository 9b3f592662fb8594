// How fast the ground passes under a clip that walks in place.
#include <algorithm>

#include "motion/contacts/detect.hpp"

namespace animspec {
namespace {

/// A median over this long each way drops a landing's skid, and still follows a change of speed.
constexpr double kPaceSeconds = 0.25;
/// Feet that are carried less than this in all have only slid.
constexpr double kShortestCarry = 0.02;

/// Of the foot whose heel is lowest, since the toes of one that swings may hang lower. Nothing in flight.
std::optional<Vec3> slip_of_lowest(const FootTracks& tracks, int i, double near) {
    if (!tracks.samples.flows_to(i)) return std::nullopt;
    std::optional<std::size_t> lowest;
    const auto heel = [&](std::size_t leg) {
        const Vec3 middle =
            (tracks.soles[leg][i].points[0] + tracks.soles[leg][tracks.samples.wrap(i - 1)].points[0]) / 2;
        return middle.y() - tracks.ground.height_at(middle);
    };
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg) {
        if (std::max(tracks.height(leg, i - 1), tracks.height(leg, i)) <= near &&
            (!lowest || heel(leg) < heel(*lowest)))
            lowest = leg;
    }
    return lowest ? tracks.slip(*lowest, i) : std::nullopt;
}

bool swings_against(const FootTracks& tracks, std::size_t leg, const Vec3& way) {
    double against = 0;
    for (int i = 0; i < tracks.samples.size(); ++i)
        against += std::max(0.0, -tracks.slip(leg, i).value_or(Vec3::Zero()).dot(way));
    return against > kShortestStep * tracks.scale;
}

std::optional<Vec3> median_around(const Samples& samples, const std::vector<std::optional<Vec3>>& slips,
                                  int middle) {
    const int reach = std::clamp(static_cast<int>(kPaceSeconds * samples.fps), 1, 60);
    Vec3 median = Vec3::Zero();
    std::vector<double> values;
    for (const int axis : {0, 2}) {
        values.clear();
        for (int i = middle - reach; i <= middle + reach; ++i) {
            if (samples.exists(i) && slips[samples.wrap(i)])
                values.push_back((*slips[samples.wrap(i)])[axis]);
        }
        if (values.empty()) return std::nullopt;
        const auto half = values.begin() + std::ssize(values) / 2;
        std::nth_element(values.begin(), half, values.end());
        median[axis] = *half;
    }
    return median;
}

}  // namespace

std::vector<Vec3> guess_pace(const FootTracks& tracks, const ContactRule& rule) {
    if (!tracks.travel.empty()) return {};
    double floor = rule.near * tracks.scale;
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg) {
        for (int i = 0; i < tracks.samples.size(); ++i)
            floor = std::min(floor, std::max(tracks.height(leg, i), 0.0));
    }
    std::vector<std::optional<Vec3>> slips;
    Stride passed;
    for (int i = 0; i < tracks.samples.size(); ++i) {
        if (const auto& slip =
                slips.emplace_back(slip_of_lowest(tracks, i, floor + rule.rise * tracks.scale)))
            passed.add(*slip);
    }
    if (passed.travel.norm() < kShortestStep * tracks.scale) return {};
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg) {
        if (!swings_against(tracks, leg, passed.travel.normalized())) return {};
    }
    std::vector<Vec3> pace(slips.size(), passed.travel / passed.frames);
    for (int i = 0; i < tracks.samples.size() && rule.is_captured; ++i)
        pace[i] = median_around(tracks.samples, slips, i).value_or(pace[i]);
    return pace;
}

std::vector<Vec3> steady_pace(const FootTracks& tracks, const std::vector<std::vector<bool>>& down) {
    std::vector<Stride> strides(down.size());
    for (std::size_t leg = 0; leg < down.size(); ++leg) {
        if (std::count(down[leg].begin(), down[leg].end(), false) == 0) return {};
        for (int i = 0; i < tracks.samples.size(); ++i) {
            if (!down[leg][i] || !down[leg][tracks.samples.wrap(i - 1)]) continue;
            if (const auto slip = tracks.slip(leg, i)) strides[leg].add(*slip);
        }
    }
    const Vec3 pace = common_pace(strides, kShortestCarry * tracks.scale);
    return std::vector<Vec3>(pace.isZero() ? 0 : tracks.samples.size(), pace);
}

}  // namespace animspec
