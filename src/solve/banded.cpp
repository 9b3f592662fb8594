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

Eigen::MatrixXd BandedSystem::solve(Eigen::MatrixXd right) {
    const int size = static_cast<int>(firsts_.size());
    // Cholesky's factor takes the place of the entries.
    for (int row = 0; row < size; ++row) {
        for (int column = firsts_[row]; column < row; ++column)
            at(row, column) = (at(row, column) - dot_of_rows(row, column, column)) / at(column, column);
        at(row, row) = std::sqrt(at(row, row) - dot_of_rows(row, row, row));
    }
    for (Eigen::Index side = 0; side < right.cols(); ++side) {
        double* values = right.col(side).data();
        for (int row = 0; row < size; ++row) {
            values[row] -=
                std::inner_product(&at(row, firsts_[row]), &at(row, row), values + firsts_[row], 0.0);
            values[row] /= at(row, row);
        }
        for (int row = size - 1; row >= 0; --row) {
            values[row] /= at(row, row);
            for (int column = firsts_[row]; column < row; ++column)
                values[column] -= at(row, column) * values[row];
        }
    }
    return right;
}

}  // namespace animspec
