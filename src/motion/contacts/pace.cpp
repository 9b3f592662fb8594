// How fast the ground passes under a clip that walks in place.
#include <algorithm>
#include <cmath>

#include "motion/contacts/detect.hpp"

namespace animspec {
namespace {

/// Feet that are carried less than this in all have only slid.
constexpr double kShortestCarry = 0.02;

/// What one foot says about the ground on the way to a sample.
struct Reading {
    Vec3 slip = Vec3::Zero();
    double trust = 0;  ///< 1 where the foot is as low as it gets, and 0 in the air.
};

constexpr double kLow = 0.5;

using Readings = std::vector<Reading>;

/// Toes hang and dip as they please, so a foot's height is its heel's or its ball's. A retargeted foot may
/// hover, and then counts from its own lowest.
Readings read_foot(const FootTracks& tracks, std::size_t leg, const ContactRule& rule) {
    std::vector<double> heights;
    for (SolePoints sole : tracks.soles[leg]) {
        sole.points[2] = sole.points[1];
        heights.push_back(tracks.ground.clearance(sole) / tracks.scale);
    }
    const double lowest = std::clamp(*std::min_element(heights.begin(), heights.end()), 0.0, rule.near);
    Readings readings(heights.size());
    for (int i = 0; i < tracks.samples.size(); ++i) {
        const std::optional<Vec3> slip = tracks.slip(leg, i);
        if (!slip) continue;
        const double height = (heights[i] + heights[tracks.samples.wrap(i - 1)]) / 2;
        readings[i] = {*slip, 1 - smoothstep((height - lowest) / rule.near)};
    }
    return readings;
}

/// The samples at which some foot has come to rest on the ground, so that the ground cannot be passing.
std::vector<bool> standing_samples(const FootTracks& tracks, const std::vector<Readings>& feet) {
    constexpr double kStillSpeed = 0.08;
    constexpr double kShortestRestSeconds = 0.2;
    const Samples& samples = tracks.samples;
    std::vector<bool> standing(samples.size());
    for (const Readings& foot : feet) {
        std::vector<bool> still(samples.size());
        for (int i = 0; i < samples.size(); ++i)
            still[i] = foot[i].trust > kLow && foot[i].slip.norm() * samples.fps < kStillSpeed * tracks.scale;
        for (const Run& rest : samples.runs(still)) {
            if (samples.seconds(rest) >= kShortestRestSeconds) samples.fill(standing, rest, true);
        }
    }
    return standing;
}

/// The way that the ground passes, if two feet or more are carried a step along it and swing back against it.
std::optional<Vec3> way_of_steps(const FootTracks& tracks, const std::vector<Readings>& feet,
                                 const Run& stretch) {
    Vec3 way = Vec3::Zero();
    for (const Readings& foot : feet) {
        for (int i = stretch.first; i <= stretch.last(); ++i)
            way += foot[tracks.samples.wrap(i)].trust * foot[tracks.samples.wrap(i)].slip;
    }
    way = direction_or(way, Vec3::Zero());
    const auto steps = [&](const Readings& foot) {
        double carried = 0;
        double swung = 0;
        for (int i = stretch.first; i <= stretch.last(); ++i) {
            const auto& [slip, trust] = foot[tracks.samples.wrap(i)];
            carried += trust * std::max(slip.dot(way), 0.0);
            swung += std::max(-slip.dot(way), 0.0);
        }
        return std::min(2 * carried, swung) > kShortestStep * tracks.scale;
    };
    return std::count_if(feet.begin(), feet.end(), steps) >= 2 ? std::optional(way) : std::nullopt;
}

/// The mean of the slips that are near to the median, which leaves out a foot that is landing or leaving.
/// Nothing in flight.
std::optional<Vec3> pace_within(const Samples& samples, const std::vector<Readings>& feet, const Run& window,
                                const Vec3& way) {
    constexpr double kWidestRatio = 1.5;
    Readings carried;
    double total = 0;
    for (const Readings& foot : feet) {
        for (int i = window.first; i <= window.last(); ++i) {
            const Reading& reading = foot[samples.wrap(i)];
            if (reading.trust * reading.slip.dot(way) > 0) total += carried.emplace_back(reading).trust;
        }
    }
    std::ranges::sort(carried, {}, [&way](const Reading& reading) { return reading.slip.dot(way); });
    double median = 0;
    for (double left = total / 2; const auto& [slip, trust] : carried) {
        if (left > 0) median = slip.dot(way);
        left -= trust;
    }
    Stride all;
    for (const auto& [slip, trust] : carried) {
        if (slip.dot(way) * kWidestRatio > median && slip.dot(way) < kWidestRatio * median)
            all = {all.travel + trust * slip, all.frames + trust};
    }
    return all.frames > 0 ? std::optional<Vec3>(all.travel / all.frames) : std::nullopt;
}

/// Whether low feet slide far less on ground that passes so than on still ground. A hop or a shuffle does
/// not.
bool explains_feet(const Samples& samples, const std::vector<Readings>& feet, const Run& stretch,
                   const std::vector<Vec3>& pace) {
    const auto sliding = [&](double share_of_pace) {
        double sum = 0;
        for (int k = stretch.first; k <= stretch.last(); ++k) {
            const int i = samples.wrap(k);
            std::optional<double> least;
            for (const Readings& foot : feet) {
                const double slide = (foot[i].slip - share_of_pace * pace[i]).norm();
                if (foot[i].trust > kLow) least = std::min(least.value_or(slide), slide);
            }
            sum += least.value_or(0);
        }
        return sum;
    };
    return sliding(1) < 0.6 * sliding(0);
}

/// Those around a sample, moved inward at the ends of the stretch.
Run window_in(const Run& stretch, int middle, double samples_each_way) {
    const int count = std::min(2 * std::clamp(static_cast<int>(samples_each_way), 1, 150) + 1, stretch.count);
    return {std::clamp(middle - count / 2, stretch.first, stretch.last() + 1 - count), count};
}

/// A game moves a character evenly, so a pace is one for the whole stretch unless whole strides differ.
void fill_pace(const FootTracks& tracks, const std::vector<Readings>& feet, const Run& stretch,
               const Vec3& way, const ContactRule& rule, std::vector<Vec3>& pace) {
    constexpr double kHalfStrideSeconds = 0.6;
    constexpr double kSteadyWithin = 0.25;
    const Samples& samples = tracks.samples;
    const Vec3 whole = pace_within(samples, feet, stretch, way).value_or(Vec3::Zero());
    const auto around = [&](int i, double seconds) {
        return pace_within(samples, feet, window_in(stretch, i, seconds * samples.fps), way).value_or(whole);
    };
    bool is_steady = stretch.count == samples.size();
    const int step = std::max(static_cast<int>(kHalfStrideSeconds * samples.fps), 1);
    for (int i = stretch.first; i <= stretch.last() && is_steady && rule.is_captured; i += step)
        is_steady = (around(i, kHalfStrideSeconds) - whole).norm() <= kSteadyWithin * whole.norm();
    for (int i = stretch.first; i <= stretch.last(); ++i)
        pace[samples.wrap(i)] = is_steady ? whole : around(i, kHalfStrideSeconds / 2);
}

}  // namespace

std::vector<Vec3> guess_pace(const FootTracks& tracks, const ContactRule& rule) {
    if (!tracks.travel.empty() || tracks.soles.empty()) return {};
    std::vector<Readings> feet;
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg) feet.push_back(read_foot(tracks, leg, rule));
    // Poses ease to a stop at each key, so only recorded motion can be taken to stand when a foot does.
    const std::vector<bool> standing =
        rule.is_captured ? standing_samples(tracks, feet) : std::vector<bool>(tracks.samples.size());
    std::vector<Vec3> pace(tracks.samples.size(), Vec3::Zero());
    bool walks = false;
    for (const Run& stretch : tracks.samples.runs(standing, false)) {
        const std::optional<Vec3> way = way_of_steps(tracks, feet, stretch);
        if (!way) continue;
        fill_pace(tracks, feet, stretch, *way, rule, pace);
        if (explains_feet(tracks.samples, feet, stretch, pace)) {
            walks = true;
            continue;
        }
        for (int i = stretch.first; i <= stretch.last(); ++i) pace[tracks.samples.wrap(i)].setZero();
    }
    return walks ? pace : std::vector<Vec3>();
}

std::vector<Vec3> steady_pace(const FootTracks& tracks, const std::vector<std::vector<bool>>& down) {
    if (!tracks.travel.empty()) return {};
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
