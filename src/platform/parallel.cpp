#include "platform/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace animspec {

unsigned usable_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next{0};
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::future<void>> others;  // Each waits for its thread as it is destroyed.
    while (others.size() + 1 < std::min<std::size_t>(jobs, count)) {
        try {
            others.push_back(std::async(std::launch::async, take_turns));
        } catch (const std::system_error&) {
            break;  // The threads that did start do all the work.
        }
    }
    take_turns();
    for (std::future<void>& other : others) other.get();
}

}  // namespace animspec
