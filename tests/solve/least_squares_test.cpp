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

}  // namespace animspec::test
