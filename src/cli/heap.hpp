#pragma once

#include <utility>

namespace animspec::cli {

/// Sets the allocator up for a short run in which page faults would cost as much as the work. It changes the
/// whole process, so it is for the program and never for the library.
void prepare_heap();

/// Keeps `value` until the process ends, which frees it far sooner than its destructor would.
template <class T>
T& kept_until_exit(T value) {
    static T* volatile kept = nullptr;
    kept = new T(std::move(value));
    return *kept;
}

}  // namespace animspec::cli
