#include "solve/offsets.hpp"

#include <cmath>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a free offset dies away as a critically damped spring does") {
    constexpr double kSettle = 40;
    std::vector<OffsetRule> rules(1000);
    for (int i = 0; i < 3; ++i) rules[i].value = Vec3::UnitX();
    const std::vector<Vec3> offsets = least_offsets(rules, {kSettle});
    for (const int since : {20, 40, 120})
        CHECK_THAT(offsets[2 + since].x(), near((1 + since / kSettle) * std::exp(-since / kSettle), 0.01));
}

TEST_CASE("linked offsets keep their steps, and float to where they are least") {
    std::vector<OffsetRule> rules(41);
    for (int i = 16; i <= 25; ++i) rules[i].step = Vec3(0, 0, 0.1);
    const std::vector<Vec3> offsets = least_offsets(rules, {2});
    for (int i = 15; i <= 25; ++i) CHECK_THAT(offsets[i].z(), near(0.1 * (i - 20), 1e-9));
    rules[25].value = Vec3::Zero();
    CHECK_THAT(least_offsets(rules, {2})[15].z(), near(-1, 1e-9));
}

TEST_CASE("a cycle has the same answer wherever its seam is") {
    constexpr int kSize = 24;
    const auto solved = [](int shift) {
        std::vector<OffsetRule> rules(kSize);
        for (int i = 1; i < 8; ++i) rules[(i + shift) % kSize].step = Vec3(0.01 * i, 0, 0);
        rules[(14 + shift) % kSize].value = Vec3(0.2, 0, 0);
        return least_offsets(rules, {1.5, true});
    };
    const int shift = GENERATE(10, 17, 20, 23);
    for (int i = 0; i < kSize; ++i)
        CHECK_THAT(solved(shift)[(i + shift) % kSize].x(), near(solved(0)[i].x(), 1e-9));
}

TEST_CASE("a ring of links shares what it fails to close by") {
    const std::vector<OffsetRule> rules{{.step = Vec3(2, 0, 0)}, {.step = Vec3(0, 0, 0)}};
    const std::vector<Vec3> offsets = least_offsets(rules, {1, true});
    CHECK_THAT(offsets[0].x(), near(0.5, 1e-9));
    CHECK_THAT(offsets[1].x(), near(-0.5, 1e-9));
}

TEST_CASE("offsets follow their wishes, and rest smoothly on a floor") {
    std::vector<double> floor(101, -1);
    floor[50] = 3;
    const std::vector<double> offsets = least_offsets_above(floor, std::vector<double>(101, 2), {4});
    CHECK_THAT(offsets[0], near(2, 1e-3));
    CHECK(offsets[50] == 3);
    CHECK_THAT(offsets[46], near(2 + 2 / std::exp(1), 0.02));
}

}  // namespace animspec::test
