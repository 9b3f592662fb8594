#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

#include "platform/descriptor.hpp"
#include "script/task.hpp"

namespace animspec::script {

/// Lends the lanes of a server to threads, one task at a time.
class Evaluator::Pool {
public:
    Pool(unsigned jobs, PrintSink print);
    ~Pool();
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    /// Waits for a free lane, then for the report. Throws a `Failure` once every lane has been killed.
    Report run(const Task& task);

private:
    std::optional<Report> run_on(Descriptor lane, const Task& task);
    Descriptor borrow_lane();
    void return_lane(Descriptor lane);
    void lose_lane();

    pid_t server_ = -1;
    std::mutex lanes_mutex_;
    std::condition_variable lanes_changed_;
    std::vector<Descriptor> idle_lanes_;
    std::size_t living_lanes_ = 0;
    std::mutex print_mutex_;
    PrintSink print_;
};

}  // namespace animspec::script
