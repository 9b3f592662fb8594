// How Python's processes come to be. The linker chooses between two definitions of these functions: a
// program holds CPython and forks itself (worker/), and the shared library spawns the program (spawned/).
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"
#include "script/task.hpp"

namespace animspec::script {

/// A spawned server's command line is this, its version, and then the number of each socket.
inline constexpr std::string_view kServerArgument = "--python-server";

/// One task that is running in an interpreter of its own. Destroying it ends that.
class Launch {
public:
    virtual ~Launch() = default;
    virtual Report wait() = 0;
};

/// Throws a `Failure` if there can be no process.
std::unique_ptr<Launch> launch(const Task& task);

/// Starts a process that answers tasks on each socket, and returns its id. It ends when the far end of
/// every socket is shut, or when the caller dies. Throws a `Failure` if there can be no process.
pid_t start_server(std::vector<Descriptor> sockets);

/// A process from `start_server`, which ends with this object, and a socket to each of its lanes.
class Server {
public:
    explicit Server(std::size_t count);
    ~Server();
    const std::vector<Descriptor>& lanes() const { return lanes_; }

private:
    std::vector<Descriptor> lanes_;
    pid_t id_ = -1;
};

/// Where the command line is the one with which the shared library starts the program, runs that
/// library's specs and returns the exit status. `main` calls this before any thread starts.
std::optional<int> run_spawned_server(int argc, char** argv);

}  // namespace animspec::script
