#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "anim/clip.hpp"
#include "solve/timing.hpp"

namespace animspec {

/// `N` numbers that are keyed together. Two keys on one frame are a jump from the first to the second.
template <std::size_t N>
class KeyCurve {
public:
    using Numbers = std::array<double, N>;

    struct Key {
        int frame = 0;
        Numbers value{};
        TimingCurve curve;  ///< Of the way to the next key.
    };

    KeyCurve() = default;

    /// `keys` are in order of frame. In a `cyclic` curve, the way to the last key flows on into the way
    /// from the first.
    explicit KeyCurve(std::vector<Key> keys, bool cyclic = false) : keys_(std::move(keys)), cyclic_(cyclic) {}

    static KeyCurve constant(const Numbers& value) { return KeyCurve(std::vector<Key>(1, Key{0, value})); }

    bool empty() const { return keys_.empty(); }
    const std::vector<Key>& keys() const { return keys_; }

    /// The key that the motion at `moment` has left from, or the first key.
    std::size_t key_before(Moment moment) const { return std::max<std::size_t>(keys_passed(moment), 1) - 1; }

    /// Holds the first and last values outside the keys. The curve must not be empty.
    Numbers at(Moment moment) const {
        const std::size_t next = keys_passed(moment);
        if (next == 0) return keys_.front().value;
        if (next == keys_.size()) return keys_.back().value;
        const Key& from = keys_[next - 1];
        const Key& to = keys_[next];
        const double span = to.frame - from.frame;
        const double t = (moment.frame - from.frame) / span;
        const double share = progress(from.curve, t);
        Numbers value{};
        for (std::size_t i = 0; i < N; ++i) {
            value[i] = from.value[i] + share * (to.value[i] - from.value[i]);
            if (from.curve.easing == Easing::Smooth) {
                value[i] += span * t * (1 - t) * ((1 - t) * slope(next - 1, i) - t * slope(next, i));
            }
        }
        return value;
    }

    /// The frames at which the value jumps.
    std::vector<int> jumps() const {
        std::vector<int> frames;
        for (std::size_t k = 1; k < keys_.size(); ++k) {
            const Key& from = keys_[k - 1];
            const bool abrupt = from.frame == keys_[k].frame || from.curve.easing == Easing::Constant;
            if (abrupt && from.value != keys_[k].value) frames.push_back(keys_[k].frame);
        }
        return frames;
    }

private:
    std::size_t keys_passed(Moment moment) const {
        const int last_passed = moment.before_snap ? moment.frame - 1 : moment.frame;
        const auto passed = [last_passed](const Key& key) { return key.frame <= last_passed; };
        return std::partition_point(keys_.begin(), keys_.end(), passed) - keys_.begin();
    }

    double slope(std::size_t key, std::size_t i) const {
        const std::size_t last = keys_.size() - 1;
        if (!cyclic_ && (key == 0 || key == last)) return 0;
        const std::size_t before = key == 0 ? last - 1 : key - 1;
        const std::size_t after = key == last ? 0 : key;
        const double span_before = keys_[before + 1].frame - keys_[before].frame;
        const double span_after = keys_[after + 1].frame - keys_[after].frame;
        if (span_before == 0 || span_after == 0) return 0;
        return monotone_slope((keys_[before + 1].value[i] - keys_[before].value[i]) / span_before,
                              span_before, (keys_[after + 1].value[i] - keys_[after].value[i]) / span_after,
                              span_after);
    }

    std::vector<Key> keys_;
    bool cyclic_ = false;
};

}  // namespace animspec
