#include "solve/reduce/linear_fit.hpp"

#include "solve/reduce/segment.hpp"

namespace animspec::reduction {
namespace {

/// What a player shows in place of the samples between two.
class Shortcut {
public:
    Shortcut(const Curve& curve, int from, int to)
        : curve_(curve),
          segment_(curve.samples[from].value.cast<double>(), curve.samples[to].value.cast<double>(),
                   curve.channel),
          start_(curve.samples[from].seconds),
          per_second_(1 / (curve.samples[to].seconds - start_)) {}

    Deviation at(int index) const {
        const Sample& sample = curve_.samples[index];
        return {curve_.channel, sample.frame, sample.value.cast<double>(),
                segment_.at((sample.seconds - start_) * per_second_)};
    }

private:
    const Curve& curve_;
    Segment segment_;
    double start_;
    double per_second_;
};

bool can_skip_between(const Curve& curve, int from, int to, const Descent& descent, double limit) {
    const auto is_near_start = [&](int i) {
        return is_within_turn(curve.samples[from].value, curve.samples[i].value, curve.channel);
    };
    if (!is_near_start(to)) return false;
    const Shortcut shortcut(curve, from, to);
    return all_between(from, to,
                       [&](int i) { return is_near_start(i) && descent.allows(shortcut.at(i), limit); });
}

}  // namespace

Track fit_linear(const Curve& curve, Descent& descent, double limit) {
    const int last = static_cast<int>(curve.samples.size()) - 1;
    std::vector<int> keys{0};
    keys.reserve(curve.samples.size());
    for (int key = 0, span = 2, stop = 0; key < last; key += span) {
        // No segment may cross a jump.
        stop = std::max(stop, key);
        while (stop < last && !curve.samples[stop].is_hold) ++stop;
        span = longest_span(stop - key, span, [&](int tried) {
            return can_skip_between(curve, key, key + tried, descent, limit);
        });
        keys.push_back(key + span);
        if (span == 1) continue;
        const Shortcut shortcut(curve, key, key + span);
        for (int i = key + 1; i < key + span; ++i) descent.settle(shortcut.at(i));
    }
    return make_track(curve, keys);
}

}  // namespace animspec::reduction
