#include "formats/fbx/motion/curve.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::fbx {
namespace {

/// A Bezier curve from 0 to `end`.
double bezier(double first_handle, double second_handle, double end, double along) {
    const double left = 1 - along;
    return along * (3 * left * (left * first_handle + along * second_handle) + along * along * end);
}

/// How far along a weighted segment is when `share` of its time has passed.
double along_at(double share, const Tangent& leaving, const Tangent& arriving) {
    if (leaving.reach == Tangent().reach && arriving.reach == Tangent().reach) return share;
    constexpr int kHalvings = 28;
    double along = 0.5;
    double step = 0.25;
    for (int halving = 0; halving < kHalvings; ++halving, step /= 2)
        along += bezier(leaving.reach, 1.0 - arriving.reach, 1, along) < share ? step : -step;
    return along;
}

}  // namespace

Curve::Curve(std::vector<Key> keys, double ticks_per_second, Extrapolation before, Extrapolation after)
    : keys_(std::move(keys)),
      ticks_per_second_(ticks_per_second),
      before_(before),
      after_(after),
      is_flat_(keys_.size() == 1 || std::all_of(keys_.begin(), keys_.end(), [this](const Key& key) {
                   return key.value == keys_.front().value && key.in.slope == 0 && key.out.slope == 0;
               })) {}

double Curve::at(double tick) const {
    if (is_flat_) return keys_.front().value;
    return tick < keys_.front().tick || tick > keys_.back().tick ? beyond_keys(tick) : between_keys(tick);
}

double Curve::between_keys(double tick) const {
    if (tick >= keys_.back().tick) return keys_.back().value;
    const auto is_in_segment = [&](std::size_t key) {
        return keys_[key].tick <= tick && tick < keys_[key + 1].tick;
    };
    if (!is_in_segment(last_used_)) {
        const auto is_later = [](double time, const Key& key) { return time < key.tick; };
        last_used_ =
            is_in_segment(last_used_ + 1)
                ? last_used_ + 1
                : std::upper_bound(keys_.begin() + 1, keys_.end(), tick, is_later) - keys_.begin() - 1;
    }
    const Key& from = keys_[last_used_];
    const Key& to = keys_[last_used_ + 1];
    if (tick <= from.tick || from.segment == Segment::Hold) return from.value;
    if (from.segment == Segment::HoldNext) return to.value;

    const double share = (tick - from.tick) / (to.tick - from.tick);
    const double rise = static_cast<double>(to.value) - from.value;
    if (from.segment == Segment::Line) return from.value + share * rise;
    const double seconds = (to.tick - from.tick) / ticks_per_second_;
    return from.value + bezier(seconds * from.out.reach * from.out.slope,
                               rise - seconds * to.in.reach * to.in.slope, rise,
                               along_at(share, from.out, to.in));
}

double Curve::beyond_keys(double tick) const {
    using Mode = Extrapolation::Mode;
    const bool is_after = tick > keys_.back().tick;
    const Extrapolation& rule = is_after ? after_ : before_;
    const Key& edge = is_after ? keys_.back() : keys_.front();
    const Key& far_edge = is_after ? keys_.front() : keys_.back();
    if (rule.mode == Mode::Slope)
        return edge.value + (is_after ? edge.in : edge.out).slope * (tick - edge.tick) / ticks_per_second_;
    const double lap = edge.tick - far_edge.tick;
    if (rule.mode == Mode::Hold || rule.laps < 1 || lap == 0) return edge.value;

    const double laps_done = std::min(std::floor((tick - edge.tick) / lap), rule.laps - 1);
    const double into_lap =
        std::copysign(std::min(std::abs(tick - edge.tick - laps_done * lap), std::abs(lap)), lap);
    if (rule.mode == Mode::Mirror && std::fmod(laps_done, 2) == 0) return between_keys(edge.tick - into_lap);
    const double gain = rule.mode == Mode::Accumulate ? static_cast<double>(edge.value) - far_edge.value : 0;
    return between_keys(far_edge.tick + into_lap) + (laps_done + 1) * gain;
}

}  // namespace animspec::fbx
