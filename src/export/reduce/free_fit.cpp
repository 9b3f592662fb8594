#include "export/reduce/free_fit.hpp"

#include "export/reduce/segment.hpp"

namespace animspec::reduction {
namespace {

ChannelValue unit_if_rotation(const ChannelValue& value, Channel channel) {
    return channel == Channel::Rotation ? value.normalized() : value;
}

/// What the leaving tangent, the arriving tangent and the far key each add to a spline, at `t` from 0 to 1.
Vec3 spline_weights(double t) {
    return {t * (1 - t) * (1 - t), -t * t * (1 - t), t * t * (3 - 2 * t)};
}

Shown shown_at_key(const Key& key, KeyFormat format) {
    return {unit_if_rotation(key.value, format.channel),
            format.is_16_bit ? distortion(length_error(key.value), key.value) : 0, format.is_16_bit};
}

/// What a player shows from one key to the next.
class Stretch {
public:
    Stretch(const Key& from, const Key& to, KeyFormat format, const std::vector<double>& seconds)
        : from_(from),
          to_(to),
          format_(format),
          seconds_(seconds),
          length_(seconds[to.instant] - seconds[from.instant]),
          line_(unit_if_rotation(from.value, format.channel), unit_if_rotation(to.value, format.channel),
                format.channel) {}

    Shown at(int instant) const {
        if (format_.interpolation == Interpolation::Step)
            return shown_at_key(instant == to_.instant ? to_ : from_, format_);
        const double t = (seconds_[instant] - seconds_[from_.instant]) / length_;
        Shown shown{.value = format_.is_spline() ? on_spline(t) : line_.at(t),
                    .is_16_bit = format_.is_16_bit};
        if (!format_.is_spline()) shown.lerp_offset = line_.lerp_offset(t, shown.value);
        if (format_.is_16_bit)
            shown.distortion =
                distortion(std::lerp(length_error(from_.value), length_error(to_.value), t), shown.value);
        return shown;
    }

private:
    ChannelValue on_spline(double t) const {
        const Vec3 weights = spline_weights(t);
        return unit_if_rotation(from_.value +
                                    length_ * (weights[0] * to_.leaving + weights[1] * to_.arriving) +
                                    weights[2] * (to_.value - from_.value),
                                format_.channel);
    }

    const Key& from_;
    const Key& to_;
    KeyFormat format_;
    const std::vector<double>& seconds_;
    double length_;
    Segment line_;
};

/// Finds each key from the one before.
class KeyFinder {
public:
    KeyFinder(const Goal& goal, KeyFormat format) : goal_(goal), format_(format) {}

    std::optional<Key> first_key() const { return allowed_key(0, goal_.exact.front()); }

    std::optional<Key> allowed_key(int instant, const ChannelValue& value) const {
        const Key key{instant, format_.rounded_value(value)};
        return goal_.allows(instant, shown_at_key(key, format_)) ? std::optional(key) : std::nullopt;
    }

    /// A key at `choices[index]` that `from` leads to, and from which there is a way on.
    std::optional<Key> next_key(const Key& from, const Instants& choices, int index) const {
        const int to = choices[index];
        if (to != choices.back() && format_.interpolation != Interpolation::Step) {
            const int next = choices[index + 1];
            std::optional<Key> key = reached(from, to, unit_if_rotation(best_end(from, to), format_.channel));
            if (key && reached(*key, next, goal_.exact[next])) return key;
        }
        return reached(from, to, goal_.exact[to]);
    }

private:
    /// Only a snap follows its hold with no instant between, so there is nothing to fit or to judge.
    static bool is_snap(const Key& from, int to) { return to == from.instant + 1; }

    double fraction(int from, int instant, int to) const {
        return (goal_.seconds[instant] - goal_.seconds[from]) / (goal_.seconds[to] - goal_.seconds[from]);
    }

    /// The value at `to` that brings the whole stretch nearest to the curve. A line then cuts through a bend,
    /// with half the error of one that joins two points on it.
    ChannelValue best_end(const Key& from, int to) const {
        if (is_snap(from, to)) return goal_.exact[to];
        return goal_.exact[to] +
               (format_.is_spline() ? spline_end_offset(from, to) : line_end_offset(from, to));
    }

    // Least squares alone would leave the ends with most of the error, so these two tether the end.

    ChannelValue line_end_offset(const Key& from, int to) const {
        constexpr double kTether = 0.17;
        const Segment chord(unit_if_rotation(from.value, format_.channel), goal_.exact[to], format_.channel);
        ChannelValue pull = ChannelValue::Zero();
        double stiffness = kTether * (to - from.instant);
        for (int instant = from.instant + 1; instant <= to; ++instant) {
            const double t = fraction(from.instant, instant, to);
            pull += t * (goal_.exact[instant] - chord.at(t));
            stiffness += t * t;
        }
        return pull / stiffness;
    }

    ChannelValue spline_end_offset(const Key& from, int to) const {
        constexpr double kTether = 0.05;
        SplineSums sums = spline_sums(from, to, goal_.exact[to]);
        sums.products(2, 2) += 1 + kTether * (to - from.instant);
        return sums.pulls * sums.products.inverse().col(2);
    }

    /// The normal equations for the three `spline_weights`, about a spline to `end` with flat tangents.
    struct SplineSums {
        Mat3 products = Mat3::Zero();
        Eigen::Matrix<double, 4, 3> pulls = Eigen::Matrix<double, 4, 3>::Zero();
    };

    SplineSums spline_sums(const Key& from, int to, const ChannelValue& end) const {
        SplineSums sums;
        for (int instant = from.instant + 1; instant < to; ++instant) {
            const Vec3 weights = spline_weights(fraction(from.instant, instant, to));
            sums.products += weights * weights.transpose();
            sums.pulls +=
                (goal_.exact[instant] - from.value - weights[2] * (end - from.value)) * weights.transpose();
        }
        return sums;
    }

    /// By least squares. Each stretch has its own two, so a spline can have corners.
    void fit_tangents(const Key& from, Key& to) const {
        const auto [products, pulls] = spline_sums(from, to.instant, to.value);
        const double length = goal_.seconds[to.instant] - goal_.seconds[from.instant];
        const Eigen::Matrix<double, 4, 2> tangents =
            pulls.leftCols<2>() * products.topLeftCorner<2, 2>().inverse() / length;
        to.leaving = format_.rounded_tangent(tangents.col(0));
        to.arriving = format_.rounded_tangent(tangents.col(1));
    }

    /// A key at `to` near `value`, if the goal allows it and all on the way there.
    std::optional<Key> reached(const Key& from, int to, const ChannelValue& value) const {
        std::optional<Key> key = allowed_key(to, value);
        if (!key || is_snap(from, to)) return key;
        if (!can_join(from, *key)) return std::nullopt;
        if (format_.is_spline()) fit_tangents(from, *key);
        const Stretch stretch(from, *key, format_, goal_.seconds);
        const bool is_one_frame = to - from.instant <= kChecksPerFrame;
        const auto passes = [&](int instant) {
            return (is_one_frame || is_within_turn(from.value, goal_.exact[instant], format_.channel)) &&
                   goal_.allows(instant, stretch.at(instant));
        };
        return all_between(from.instant, to, passes) ? key : std::nullopt;
    }

    /// What the instants between two keys do not show.
    bool can_join(const Key& from, const Key& to) const {
        // A player would go the other way round.
        if (format_.interpolation != Interpolation::Step)
            return format_.channel != Channel::Rotation || from.value.dot(to.value) > 0;
        // A step lasts right up to the next key.
        return is_hold_time(goal_.seconds[to.instant - 1], goal_.seconds[to.instant]) ||
               goal_.allows(to.instant, shown_at_key(from, format_));
    }

    const Goal& goal_;
    KeyFormat format_;
};

}  // namespace

Instants FreeFit::instants() const {
    Instants all;
    all.reserve(keys.size());
    for (const Key& key : keys) all.push_back(key.instant);
    return all;
}

std::vector<Shown> FreeFit::played(const std::vector<double>& seconds) const {
    std::vector<Shown> shown(seconds.size(), shown_at_key(keys.front(), format));
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const Stretch stretch(keys[i - 1], keys[i], format, seconds);
        for (int instant = keys[i - 1].instant + 1; instant <= keys[i].instant; ++instant)
            shown[instant] = stretch.at(instant);
    }
    return shown;
}

Track FreeFit::track(BoneIndex bone, const std::vector<double>& seconds) const {
    Track result{bone, format.channel, format.interpolation};
    result.is_16_bit = format.is_16_bit;
    result.times.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        result.times.push_back(static_cast<float>(seconds[keys[i].instant]));
        if (format.is_spline()) append_value(result, keys[i].arriving);
        append_value(result, keys[i].value);
        if (format.is_spline())
            append_value(result, i + 1 < keys.size() ? keys[i + 1].leaving : ChannelValue::Zero());
    }
    return result;
}

std::optional<FreeFit> fit_one_key(const Goal& goal, KeyFormat format) {
    ChannelValue low = goal.exact.front();
    ChannelValue high = low;
    for (const ChannelValue& value : goal.exact) {
        low = low.cwiseMin(value);
        high = high.cwiseMax(value);
    }
    return fit_constant(goal, format, unit_if_rotation((low + high) / 2, format.channel));
}

std::optional<FreeFit> fit_constant(const Goal& goal, KeyFormat format, const ChannelValue& value) {
    const std::optional<Key> key = KeyFinder(goal, format).allowed_key(0, value);
    if (!key) return std::nullopt;
    const Shown shown = shown_at_key(*key, format);
    const auto passes = [&](int instant) {
        return is_within_turn(goal.exact.front(), goal.exact[instant], format.channel) &&
               goal.allows(instant, shown);
    };
    if (!all_between(0, static_cast<int>(goal.exact.size()), passes)) return std::nullopt;
    return FreeFit{format, {*key}};
}

std::optional<FreeFit> fit_keys_at(const Goal& goal, KeyFormat format, const Instants& instants) {
    const KeyFinder finder(goal, format);
    FreeFit fit{format};
    for (int index = 0; index < static_cast<int>(instants.size()); ++index) {
        const std::optional<Key> key =
            index == 0 ? finder.first_key() : finder.next_key(fit.keys.back(), instants, index);
        if (!key) return std::nullopt;
        fit.keys.push_back(*key);
    }
    return fit;
}

std::optional<FreeFit> fit_few_keys(const Goal& goal, KeyFormat format, const Instants& choices,
                                    int most_keys) {
    const KeyFinder finder(goal, format);
    const int last = static_cast<int>(choices.size()) - 1;
    FreeFit fit{format};
    std::optional<Key> key = finder.first_key();
    for (int index = 0, span = 2; key && static_cast<int>(fit.keys.size()) < most_keys; index += span) {
        const Key& from = fit.keys.emplace_back(*key);
        if (index == last) return fit;
        span = longest_span(last - index, span, [&](int tried) {
            const std::optional<Key> found = finder.next_key(from, choices, index + tried);
            if (found) key = found;
            return found.has_value();
        });
        if (span == 1) key = finder.next_key(from, choices, index + 1);
    }
    return std::nullopt;
}

FreeFit exact_keys_at(const Goal& goal, Channel channel, const Instants& instants) {
    FreeFit fit{{channel}};
    fit.keys.reserve(instants.size());
    for (const int instant : instants)
        fit.keys.push_back({instant, fit.format.rounded_value(goal.exact[instant])});
    return fit;
}

}  // namespace animspec::reduction
