#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <string>

#include "script/launch.hpp"

namespace animspec::script {

/// Throws a `Failure` with the cause in `errno`.
[[noreturn]] void fail_to_fork();

/// Of a pipe, the near end is the one that is read.
struct Ends {
    Descriptor near_end;
    Descriptor far_end;
};
Ends make_pipe();
Ends make_socket_pair();

/// For a new child: it leads a process group, forgets the parent's signal handlers, and ends with it.
void detach_from(pid_t parent);

/// Returns the message to send.
using Work = std::function<std::string(const WorkerFiles&)>;

/// A forked child that sends one message. It leads a process group, which dies with it or its parent.
class Process final : public Launch {
public:
    /// Where the child's standard output and standard error go.
    enum class Output { StandardError, Captured };

    /// Runs `work` in the child and sends what it returns. Throws a `Failure` if there can be no child.
    Process(double timeout_seconds, Output output, const Work& work);
    ~Process() override;

    /// Returns as soon as the message is whole. Only the destructor waits for the child's teardown.
    Report wait() override;

    pid_t id() const { return id_; }

private:
    bool read_some(Report& report);
    void read_remaining_output(Report& report);
    bool has_ended(Report::Ending& ending) const;

    pid_t id_ = -1;
    Descriptor messages_;
    Descriptor output_;
    Descriptor crash_dump_;
    Descriptor reads_;
    std::chrono::steady_clock::time_point deadline_;
};

}  // namespace animspec::script
