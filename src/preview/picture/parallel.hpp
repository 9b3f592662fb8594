#pragma once

#include <algorithm>

#include "platform/parallel.hpp"

namespace animspec::preview {

/// `for_each_index` on the few threads that a picture is worth.
inline void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr unsigned kMostThreads = 4;
    for_each_index(count, std::min(usable_cores(), kMostThreads), work);
}

}  // namespace animspec::preview
