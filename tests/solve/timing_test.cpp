#include "solve/keys.hpp"
#include "solve/noise.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("every easing runs from 0 to 1 without a jump") {
    for (const Easing easing :
         {Easing::Linear, Easing::EaseIn, Easing::EaseOut, Easing::EaseInOut, Easing::ExponentialIn,
          Easing::ExponentialOut, Easing::Smooth, Easing::Anticipate, Easing::Overshoot, Easing::Bounce,
          Easing::Elastic, Easing::Bezier}) {
        const TimingCurve curve{easing, {0.25, 0.1, 0.25, 1}};
        double largest_step = 0;
        for (int i = 0; i < 10000; ++i)
            largest_step =
                std::max(largest_step, std::abs(progress(curve, (i + 1) / 1e4) - progress(curve, i / 1e4)));
        CHECK(largest_step < 0.002);
        CHECK(progress(curve, 0) == 0);
        CHECK(progress(curve, 1) == 1);
    }
}

TEST_CASE("easings have their known values") {
    CHECK_THAT(progress({Easing::ExponentialIn}, 0.5), near(31.0 / 1023, 1e-12));
    CHECK_THAT(progress({Easing::Anticipate}, 0.42), near(-0.1, 1e-3));
    CHECK_THAT(progress({Easing::Overshoot}, 0.58), near(1.1, 1e-3));
    CHECK_THAT(progress({Easing::Bounce}, 1.5 / 2.75), near(0.75, 1e-12));
    CHECK_THAT(progress({Easing::Bezier, {0.25, 0.1, 0.25, 1}}, 0.5), near(0.8024, 1e-4));
}

TEST_CASE("a smooth curve stays between its keys") {
    Dice dice(5);
    std::vector<KeyCurve<1>::Key> keys;
    for (int frame = 0; keys.size() < 40; frame += static_cast<int>(dice.between(2, 30)))
        keys.push_back({frame, {dice.between(-1, 1)}, {Easing::Smooth}});
    const KeyCurve<1> curve(keys);
    for (int frame = 0; frame < keys.back().frame; ++frame) {
        const std::size_t key = curve.key_before({frame});
        const double value = curve.at({frame})[0];
        CHECK((value - keys[key].value[0]) * (value - keys[key + 1].value[0]) <= 1e-12);
    }
}

TEST_CASE("a smooth loop keeps its speed at keys and across the seam") {
    const TimingCurve smooth{Easing::Smooth};
    const KeyCurve<1> curve(
        {{0, {0}, smooth}, {1000, {5}, smooth}, {1500, {9}, smooth}, {3000, {-4}, smooth}, {4000, {0}}},
        true);
    const auto speed = [&curve](int frame) { return curve.at({frame + 1})[0] - curve.at({frame})[0]; };
    CHECK(speed(0) > 0.004);
    CHECK_THAT(speed(3999), near(speed(0), 2e-5));
    CHECK_THAT(speed(999), near(speed(1000), 5e-5));
}

TEST_CASE("noise is bounded, smooth and periodic") {
    const Noise noise{7, 5};
    for (int i = 0; i < 500; ++i) {
        CHECK(std::abs(noise.at(i / 100.0)) <= 1);
        CHECK(std::abs(noise.at((i + 1) / 100.0) - noise.at(i / 100.0)) <= 0.03);
        CHECK_THAT(noise.at(i / 100.0 + 5), near(noise.at(i / 100.0), 1e-9));
    }
}

}  // namespace animspec::test
