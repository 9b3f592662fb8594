#pragma once

#include <array>

namespace animspec {

enum class Easing {
    Linear,
    EaseIn,
    EaseOut,
    EaseInOut,
    ExponentialIn,
    ExponentialOut,
    Constant,
    Smooth,
    Anticipate,
    Overshoot,
    Bounce,
    Elastic,
    Bezier,
};

/// The shape of the way from one key to the next.
struct TimingCurve {
    Easing easing = Easing::Linear;
    std::array<double, 4> bezier{};  ///< x1, y1, x2, y2, as in CSS.
};

/// Progress for `t` in 0..1. `Constant` stays at 0, since its jump belongs to the next key, and `Smooth`
/// is given here as it is between two keys with no neighbours.
double progress(const TimingCurve& curve, double t);

/// The slope at a key that lets a cubic spline pass through it without overshooting either neighbour,
/// from the mean slopes and lengths of the stretches before and after it.
double monotone_slope(double slope_before, double span_before, double slope_after, double span_after);

}  // namespace animspec
