#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace animspec::preview {

/// Calls `work` with each index below `count`, on a few threads that have all ended on return.
template <class Work>
void for_each_index(std::size_t count, const Work& work) {
    constexpr std::size_t kMostThreads = 4;
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    const auto threads = std::min<std::size_t>({count, std::thread::hardware_concurrency(), kMostThreads});
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < threads; ++i) others.push_back(std::async(drain));
    drain();
    for (std::future<void>& other : others) other.get();
}

}  // namespace animspec::preview
