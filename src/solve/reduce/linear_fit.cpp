#include "solve/reduce/linear_fit.hpp"

#include "solve/reduce/segment.hpp"

namespace animspec::reduction {
namespace {

class LinearFitter {
public:
    LinearFitter(const Curve& curve, const Judge& judge)
        : curve_(curve),
          judge_(judge),
          tried_(curve.samples.size()),
          played_(curve.samples.back().frame + 1) {}

    Fit run() && {
        const int last = static_cast<int>(curve_.samples.size()) - 1;
        keys_.reserve(curve_.samples.size());
        for (int first = 0; first <= last;) {
            int end = first;
            while (end < last && !curve_.samples[end].is_hold) ++end;
            fit_run(first, end);
            first = end + 1;
        }
        return {make_track(curve_, keys_), std::move(played_)};
    }

private:
    /// Keys a stretch without a jump, both of its ends included.
    void fit_run(int first, int last) {
        keep(first);
        for (int key = first, span = 2; key < last; key += span) {
            span = longest_span(last - key, span, [&](int tried) { return try_segment(key, key + tried); });
            keep(key + span);
        }
    }

    void keep(int index) {
        keys_.push_back(index);
        played_[curve_.samples[index].frame] = curve_.samples[index].value.cast<double>();
    }

    /// If the samples between two can go, notes what is played in their place.
    bool try_segment(int from, int to) {
        const std::vector<Sample>& samples = curve_.samples;
        const auto is_near_start = [&](int i) {
            return is_within_turn(samples[from].value, samples[i].value, curve_.channel);
        };
        if (!is_near_start(to)) return false;
        const Segment segment(samples[from].value.cast<double>(), samples[to].value.cast<double>(),
                              curve_.channel);
        const double start = samples[from].seconds;
        const double per_second = 1 / (samples[to].seconds - start);
        const auto passes = [&](int i) {
            tried_[i] = segment.at((samples[i].seconds - start) * per_second);
            return is_near_start(i) && judge_(samples[i].frame, tried_[i]);
        };
        if (!all_between(from, to, passes)) return false;
        for (int i = from + 1; i < to; ++i) played_[samples[i].frame] = tried_[i];
        return true;
    }

    const Curve& curve_;
    const Judge& judge_;
    std::vector<int> keys_;
    std::vector<ChannelValue> tried_;
    std::vector<ChannelValue> played_;
};

}  // namespace

Fit fit_linear(const Curve& curve, const Judge& judge) {
    return LinearFitter(curve, judge).run();
}

}  // namespace animspec::reduction
