#include "solve/least_squares.hpp"

#include <cmath>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("least squares follows a curved valley to its bottom, or to a bound") {
    const ErrorsAt valley = [](const std::vector<double>& at, std::vector<double>& errors) {
        errors.insert(errors.end(), {10 * (at[1] - at[0] * at[0]), 1 - at[0]});
    };
    for (const double bound : {2.0, 0.5}) {
        const std::vector<double> found = least_squares({{-1, -2, bound}, {1, -2, 2}}, valley);
        const double expected = std::fmin(bound, 1);
        CHECK(std::abs(found[0] - expected) < 1e-3);
        CHECK(std::abs(found[1] - expected * expected) < 1e-3);
    }
}

TEST_CASE("a one-sided error holds the answer back only where it is positive") {
    for (const double wall : {1.0, 5.0}) {
        const ErrorsAt errors_at = [wall](const std::vector<double>& at, std::vector<double>& errors) {
            errors.insert(errors.end(), {100 * (at[0] + at[1] - wall), at[0] - 2, at[1] - 1});
        };
        const std::vector<double> found = least_squares({{0, -9, 9}, {0, -9, 9}}, errors_at, 1);
        CHECK(std::abs(found[0] + found[1] - std::fmin(wall, 3)) < 1e-3);
        CHECK(std::abs(found[0] - found[1] - 1) < 1e-3);
    }
}

}  // namespace animspec::test
