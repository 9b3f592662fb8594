// A small problem of nonlinear least squares, with limits.
#pragma once

#include <functional>
#include <vector>

namespace animspec {

struct Unknown {
    double value = 0;  ///< Where the search starts.
    double low = 0;
    double high = 0;
};

/// Appends the errors at some values: always as many.
using ErrorsAt = std::function<void(const std::vector<double>& values, std::vector<double>& errors)>;

/// The values nearby at which the squared errors sum to least, to about 0.0001. The first `one_sided` errors
/// count only where they are positive. The rest must be enough to settle every unknown.
std::vector<double> least_squares(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at,
                                  std::size_t one_sided = 0);

}  // namespace animspec
