#pragma once

#include <Eigen/Core>
#include <vector>

namespace animspec {

/// Symmetric, positive definite equations in which each row starts near its diagonal. The rows that close a
/// cycle may start at 0. Solving takes time linear in the rows.
class BandedSystem {
public:
    /// The first column of each row.
    explicit BandedSystem(std::vector<int> firsts);

    /// On or below the diagonal.
    double& at(int row, int column) { return entries_[starts_[row] + column - firsts_[row]]; }

    /// For each column of `right`. It spoils the entries.
    Eigen::MatrixXd solve(Eigen::MatrixXd right);

private:
    double dot_of_rows(int a, int b, int end);

    std::vector<int> firsts_;
    std::vector<std::size_t> starts_;
    std::vector<double> entries_;
};

}  // namespace animspec
