// A stranger may have written the file, and it is read in the caller's process.
#pragma once

#include <cstddef>
#include <string>

namespace animspec::fbx {

/// Throws an `invalid-rig` `Failure`. The caller adds the file's name.
[[noreturn]] void refuse_damaged(const std::string& cause);

/// Keeps time and memory in proportion to the file's size. A few bytes can ask for far more, through
/// compression, objects that are used many times, or the length of a take.
class Budget {
public:
    explicit Budget(std::size_t file_size);

    /// Call it before the work, which is counted in numbers read or made. Throws a `limit-exceeded` `Failure`
    /// that names `what` took the last of it.
    void spend(double numbers, const char* what);

private:
    double left_;
};

}  // namespace animspec::fbx
