#include "solve/reduce/linear_fit.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::reduction {
namespace {

/// The quaternions' dot product at 120 degrees. Were a bone to get farther than this from its last key,
/// a loose tolerance could lose a whole turn, or leave a player unsure of the way round.
constexpr float kWidestTurnDot = 0.5F;

/// What a player shows between two keys.
class Segment {
public:
    Segment(const Sample& from, const Sample& to, Channel channel)
        : from_(from.value.cast<double>()),
          step_(to.value.cast<double>() - from_),
          start_(from.seconds),
          per_second_(1 / (to.seconds - start_)) {
        if (channel != Channel::Rotation) return;
        // From the part across `from_`, as acos of the dot product is useless for small turns of floats.
        const double along = step_.dot(from_);
        const ChannelValue sideways = step_ - along * from_;
        const double sine = sideways.norm();
        if (sine == 0) return;
        arc_ = std::atan2(sine, 1 + along);
        step_ = sideways / sine;
    }

    ChannelValue at(float seconds) const {
        const double t = (seconds - start_) * per_second_;
        if (arc_ == 0) return from_ + t * step_;
        return std::cos(t * arc_) * from_ + std::sin(t * arc_) * step_;
    }

private:
    ChannelValue from_;
    ChannelValue step_;
    double start_;
    double per_second_;
    double arc_ = 0;
};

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
            span = longest_span(key, last - key, span);
            keep(key + span);
        }
    }

    void keep(int index) {
        keys_.push_back(index);
        played_[curve_.samples[index].frame] = curve_.samples[index].value.cast<double>();
    }

    /// Gallops up from `guess`, since neighbouring segments tend to be alike, and then bisects.
    int longest_span(int key, int most, int guess) {
        int good = 1;
        int bad = most + 1;
        for (int span = std::max(guess, 2), stride = 1; good + 1 < bad; stride *= 2) {
            span = std::min(span, most);
            (try_segment(key, key + span) ? good : bad) = span;
            if (bad <= most) break;
            span += stride;
        }
        while (good + 1 < bad) {
            const int span = (good + bad) / 2;
            (try_segment(key, key + span) ? good : bad) = span;
        }
        return good;
    }

    /// If the samples between two can go, notes what is played in their place.
    bool try_segment(int from, int to) {
        const std::vector<Sample>& samples = curve_.samples;
        const auto is_near_start = [&](int i) {
            return curve_.channel != Channel::Rotation ||
                   samples[from].value.dot(samples[i].value) >= kWidestTurnDot;
        };
        if (!is_near_start(to)) return false;
        const Segment segment(samples[from], samples[to], curve_.channel);
        const auto passes = [&](int i) {
            tried_[i] = segment.at(samples[i].seconds);
            return is_near_start(i) && judge_(samples[i].frame, tried_[i]);
        };
        // The middle is the likeliest to fail.
        const int middle = (from + to) / 2;
        for (int i = middle; i < to; ++i)
            if (!passes(i)) return false;
        for (int i = middle - 1; i > from; --i)
            if (!passes(i)) return false;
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
