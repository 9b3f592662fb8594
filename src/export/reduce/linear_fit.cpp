#include "export/reduce/linear_fit.hpp"

#include "export/reduce/segment.hpp"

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
        const double t = (sample.seconds - start_) * per_second_;
        const ChannelValue shown = segment_.at(t);
        return {curve_.channel, sample.frame, sample.value.cast<double>(), shown,
                turn_of_offset(segment_.lerp_offset(t, shown))};
    }

private:
    const Curve& curve_;
    Segment segment_;
    double start_;
    double per_second_;
};

/// Finds how many samples one segment can stand for.
class SpanSearch {
public:
    SpanSearch(const Curve& curve, int from, const Descent& descent, double limit)
        : curve_(curve), from_(from), descent_(descent), limit_(limit) {}

    /// Judging each try in full would cost more for each frame, the longer the segments are. So long ones are
    /// judged by a few probes, and only the winner in full.
    int longest(int most, int guess) const {
        const int span = longest_span(most, guess, [this](int tried) { return fits_at_probes(tried); });
        if (span <= kProbes || fits(span)) return span;
        const int shorter = span - span / 16;
        if (fits(shorter)) return shorter;
        return longest_span(shorter - 1, guess, [this](int tried) { return fits(tried); });
    }

private:
    static constexpr int kProbes = 24;

    bool is_near_start(int index) const {
        return is_within_turn(curve_.samples[from_].value, curve_.samples[index].value, curve_.channel);
    }

    bool allows(const Shortcut& shortcut, int index) const {
        return is_near_start(index) && descent_.allows(shortcut.at(index), limit_);
    }

    /// Up to `kProbes` samples, that is all of them.
    bool fits_at_probes(int span) const {
        if (!is_near_start(from_ + span)) return false;
        const Shortcut shortcut(curve_, from_, from_ + span);
        if (span <= kProbes) return all_between(0, span, [&](int i) { return allows(shortcut, from_ + i); });
        return all_between(0, kProbes,
                           [&](int probe) { return allows(shortcut, from_ + span * probe / kProbes); });
    }

    /// In order, so that a twitch between the probes costs no more to find than the segment that ends at it.
    bool fits(int span) const {
        if (!is_near_start(from_ + span)) return false;
        const Shortcut shortcut(curve_, from_, from_ + span);
        for (int i = from_ + 1; i < from_ + span; ++i)
            if (!allows(shortcut, i)) return false;
        return true;
    }

    const Curve& curve_;
    int from_;
    const Descent& descent_;
    double limit_;
};

}  // namespace

Track fit_linear(const Curve& curve, Descent& descent, double limit) {
    const int last = static_cast<int>(curve.samples.size()) - 1;
    std::vector<int> keys{0};
    keys.reserve(curve.samples.size());
    for (int key = 0, span = 2, stop = 0; key < last; key += span) {
        // No segment may cross a jump.
        stop = std::max(stop, key);
        while (stop < last && !curve.samples[stop].is_hold) ++stop;
        span = SpanSearch(curve, key, descent, limit).longest(stop - key, span);
        keys.push_back(key + span);
        if (span == 1) continue;
        const Shortcut shortcut(curve, key, key + span);
        for (int i = key + 1; i < key + span; ++i) descent.settle(shortcut.at(i));
    }
    return make_track(curve, keys);
}

}  // namespace animspec::reduction
