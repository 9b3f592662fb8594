#include "solve/timing.hpp"

#include <cmath>

#include "anim/math.hpp"

namespace animspec {
namespace {

double exponential_in(double t) {
    constexpr double kStart = 0x1p-10;
    return (std::exp2(10 * (t - 1)) - kStart) / (1 - kStart);
}

/// Backs up by a tenth of the way before it sets off.
double anticipate(double t) {
    constexpr double kTension = 1.70158;
    return t * t * ((kTension + 1) * t - kTension);
}

/// A fall and three rebounds, each a quarter as high as the last: parabolas with one gravity.
double bounce(double t) {
    const double time = 2.75 * t;
    if (time < 1) return time * time;
    double landing = 1;
    double half_width = 0.5;
    while (time > landing + 2 * half_width && half_width > 0.125) {
        landing += 2 * half_width;
        half_width /= 2;
    }
    return 1 + (time - landing) * (time - landing - 2 * half_width);
}

/// A swing about the goal that dies away, and ends exactly on it.
double elastic(double t) {
    return 1 - exponential_in(1 - t) * std::cos(t * 20 * kPi / 3);
}

double bezier_coordinate(double first, double second, double s) {
    return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s;
}

double bezier(const std::array<double, 4>& handles, double t) {
    // Bisection, since Newton's method stalls where a handle makes x stand still.
    double low = 0;
    double high = 1;
    for (int i = 0; i < 40; ++i) {
        const double middle = (low + high) / 2;
        (bezier_coordinate(handles[0], handles[2], middle) < t ? low : high) = middle;
    }
    return bezier_coordinate(handles[1], handles[3], (low + high) / 2);
}

}  // namespace

double progress(const TimingCurve& curve, double t) {
    if (t <= 0) return 0;
    if (t >= 1 && curve.easing != Easing::Constant) return 1;
    switch (curve.easing) {
        case Easing::Linear:
            return t;
        case Easing::EaseIn:
            return 1 - std::cos(kPi * t / 2);
        case Easing::EaseOut:
            return std::sin(kPi * t / 2);
        case Easing::EaseInOut:
            return (1 - std::cos(kPi * t)) / 2;
        case Easing::ExponentialIn:
            return exponential_in(t);
        case Easing::ExponentialOut:
            return 1 - exponential_in(1 - t);
        case Easing::Constant:
            return 0;
        case Easing::Smooth:
            return smoothstep(t);
        case Easing::Anticipate:
            return anticipate(t);
        case Easing::Overshoot:
            return 1 - anticipate(1 - t);
        case Easing::Bounce:
            return bounce(t);
        case Easing::Elastic:
            return elastic(t);
        case Easing::Bezier:
            return bezier(curve.bezier, t);
    }
    return t;
}

double monotone_slope(double slope_before, double span_before, double slope_after, double span_after) {
    if (slope_before * slope_after <= 0) return 0;
    const double weight_before = span_before + 2 * span_after;
    const double weight_after = 2 * span_before + span_after;
    return (weight_before + weight_after) / (weight_before / slope_before + weight_after / slope_after);
}

}  // namespace animspec
