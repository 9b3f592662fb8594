#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <string>

#include "animspec/base/descriptor.hpp"

namespace animspec::python {

/// Returns the message to send. If it dies first, it may leave a traceback in the file `crash_dump`.
using Work = std::function<std::string(int crash_dump)>;

/// A forked child that sends one message. It leads a process group, which dies with it or its parent.
class Process {
public:
    /// What is known once the child has answered, died or run out of time.
    struct Report {
        std::string bytes;
        bool timed_out = false;
        int exit_status = 0;
        int signal = 0;
    };

    /// Runs `work` in the child and sends what it returns. Throws a `Failure` if there can be no child.
    Process(double timeout_seconds, const Work& work);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Returns as soon as the message is whole. Only the destructor waits for the child's teardown.
    Report wait();

    std::string crash_dump() const;

private:
    bool read_some(std::string& bytes);
    bool has_ended(Report& report) const;

    pid_t id_ = -1;
    Descriptor messages_;
    Descriptor crash_dump_;
    std::chrono::steady_clock::time_point deadline_;
};

}  // namespace animspec::python
