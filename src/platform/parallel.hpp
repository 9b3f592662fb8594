#pragma once

#include <cstddef>
#include <functional>

namespace animspec {

/// Those that this process may run on, which in a container are fewer than the machine has.
unsigned usable_cores();

/// Calls `work` with each index below `count`, on up to `jobs` threads that have all ended on return. Passes
/// on an exception of any of them.
void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace animspec
