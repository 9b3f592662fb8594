#include "solve/banded.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace animspec {

BandedSystem::BandedSystem(std::vector<int> firsts) : firsts_(std::move(firsts)), starts_{0} {
    for (int row = 0; row < std::ssize(firsts_); ++row)
        starts_.push_back(starts_.back() + row - firsts_[row] + 1);
    entries_.resize(starts_.back());
}

double BandedSystem::dot_of_rows(int a, int b, int end) {
    const int first = std::max(firsts_[a], firsts_[b]);
    return std::inner_product(&at(a, first), &at(a, end), &at(b, first), 0.0);
}

Eigen::VectorXd BandedSystem::solve(Eigen::VectorXd right) {
    const int size = static_cast<int>(firsts_.size());
    // Cholesky's factor takes the place of the entries, and is substituted forward as it is made.
    for (int row = 0; row < size; ++row) {
        for (int column = firsts_[row]; column < row; ++column) {
            at(row, column) = (at(row, column) - dot_of_rows(row, column, column)) / at(column, column);
            right[row] -= at(row, column) * right[column];
        }
        at(row, row) = std::sqrt(at(row, row) - dot_of_rows(row, row, row));
        right[row] /= at(row, row);
    }
    for (int row = size - 1; row >= 0; --row) {
        right[row] /= at(row, row);
        for (int column = firsts_[row]; column < row; ++column) right[column] -= at(row, column) * right[row];
    }
    return right;
}

}  // namespace animspec
