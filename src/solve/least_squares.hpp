// A small problem of nonlinear least squares, with bounds.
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

/// The values nearby at which the squared errors sum to least, to about 0.0001. Each unknown must have an
/// effect on the errors that the others cannot make up for.
std::vector<double> least_squares(const std::vector<Unknown>& unknowns, const ErrorsAt& errors_at);

}  // namespace animspec
