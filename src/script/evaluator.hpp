#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "script/launch.hpp"

namespace animspec::script {

/// Takes all that one spec printed. Calls never overlap.
using PrintSink = std::function<void(std::string_view)>;

/// An interpreter that is started once, in a process of its own, from which every `Job` gets a fresh fork.
/// Make it before any thread starts; up to `jobs` specs then run at once. Its processes hold none of the
/// program's descriptors, and end with it. Without a sink, what specs print goes to standard error.
class Evaluator {
public:
    explicit Evaluator(unsigned jobs, PrintSink print = {});

    /// Waits for a free lane, then for the report. Throws a `Failure` once every lane has been killed.
    Report run(const Task& task);

private:
    std::optional<Report> run_on(int lane, const std::string& request);
    int borrow_lane();
    void give_back(int lane, bool is_alive);

    Server server_;
    std::mutex lanes_mutex_;
    std::condition_variable lanes_changed_;
    std::vector<int> idle_lanes_;
    std::size_t living_lanes_;
    std::mutex print_mutex_;
    PrintSink print_;
};

}  // namespace animspec::script
