// A server starts the interpreter and forks a lane for each socket. A lane runs no Python itself: it forks
// a worker for each task, watches it, and sends the report back. None of them has threads, so each may fork
// at any time.

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "base/lists.hpp"
#include "script/process.hpp"
#include "script/worker/worker.hpp"

namespace animspec::script {
namespace {

/// For a lane's signal handler.
volatile std::sig_atomic_t running_worker = 0;

/// A worker also hears of its lane's death itself, but a spec can turn that signal off.
void end_lane_and_worker(int /*signal*/) {
    if (running_worker > 0) kill(-running_worker, SIGKILL);
    _exit(EXIT_FAILURE);
}

void close_between(int first, int last) {
    if (first > last) return;
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, last, 0) == 0) return;
#endif
    const long end = std::min<long>(last, sysconf(_SC_OPEN_MAX));
    for (int number = first; number <= end; ++number) close(number);
}

/// A lock or a pipe of the program's must not stay open because of us.
void keep_only(const std::vector<Descriptor>& sockets) {
    const int nothing = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    auto kept = collect<int>(sockets, &Descriptor::get);
    std::ranges::sort(kept);
    int first = STDERR_FILENO + 1;
    for (const int number : kept) {
        close_between(first, number - 1);
        first = number + 1;
    }
    close_between(first, INT_MAX);
}

void report_fault(const Descriptor& socket, const Fault& fault) {
    send_message(socket.get(), encode_message(Report{encode_fault(fault)}));
}

/// The report leaves before the worker is reaped, so the caller's work overlaps its teardown.
void answer_task(const Task& task, Descriptor& socket) {
    try {
        Process worker(task.limits.timeout_seconds, Process::Output::Captured, [&](const WorkerFiles& files) {
            socket.close();
            return run_spec(task, files);
        });
        running_worker = worker.id();
        const Report report = worker.wait();
        running_worker = 0;
        send_message(socket.get(), encode_message(report));
    } catch (const Failure& failure) {
        report_fault(socket, {failure.diagnostic().code, failure.diagnostic().message});
    }
}

void run_lane(Descriptor socket, const std::optional<Fault>& start_fault) {
    std::signal(SIGHUP, end_lane_and_worker);
    while (const std::optional<Task> task = receive_message<Task>(socket.get())) {
        if (start_fault) report_fault(socket, *start_fault);
        if (!start_fault) answer_task(*task, socket);
    }
}

/// Runs `work` in a child that ends with this process, and never comes back into the caller's code.
template <class Action>
pid_t fork_to(Action work) {
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child != 0) return child;
    try {
        detach_from(parent);
        work();
    } catch (...) {
        _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
}

/// False if every socket closes first, as after a batch of plain data, which needs no interpreter.
bool wait_for_a_task(const std::vector<Descriptor>& sockets) {
    auto waiting = collect<pollfd>(sockets, [](const Descriptor& one) {
        return pollfd{one.get(), POLLIN, 0};
    });
    while (!waiting.empty()) {
        if (poll(waiting.data(), waiting.size(), -1) < 0 && errno != EINTR) return true;
        for (const pollfd& one : waiting) {
            char first = 0;
            if (one.revents != 0 && recv(one.fd, &first, 1, MSG_PEEK) > 0) return true;
        }
        std::erase_if(waiting, [](const pollfd& one) { return one.revents != 0; });
    }
    return false;
}

void run_server(std::vector<Descriptor>& sockets) {
    if (!wait_for_a_task(sockets)) return;
    const std::optional<Fault> start_fault = start_interpreter();
    for (Descriptor& socket : sockets) {
        fork_to([&] {
            Descriptor own = std::move(socket);
            for (Descriptor& other : sockets) other.close();
            run_lane(std::move(own), start_fault);
        });
        socket.close();
    }
    while (waitpid(-1, nullptr, 0) > 0 || errno == EINTR) {
    }
}

}  // namespace

std::unique_ptr<Launch> launch(const Task& task) {
    const auto start_and_run = [&task](const WorkerFiles& files) {
        const std::optional<Fault> fault = start_interpreter();
        return fault ? encode_fault(*fault) : run_spec(task, files);
    };
    return std::make_unique<Process>(task.limits.timeout_seconds, Process::Output::StandardError,
                                     start_and_run);
}

/// Returns once the server has let go of the caller's other descriptors.
pid_t start_server(std::vector<Descriptor> sockets) {
    Ends released = make_pipe();
    const pid_t server = fork_to([&] {
        // The pipe closes last, which tells the caller.
        sockets.push_back(std::move(released.far_end));
        keep_only(sockets);
        sockets.pop_back();
        run_server(sockets);
    });
    if (server < 0) fail_to_fork();
    released.far_end.close();
    char none = 0;
    while (read(released.near_end.get(), &none, 1) < 0 && errno == EINTR) {
    }
    return server;
}

std::optional<int> run_spawned_server(int argc, char** argv) {
    if (argc < 4 || argv[1] != kServerArgument) return std::nullopt;
    // Another version may put other things in its tasks and reports.
    if (argv[2] != std::string_view(ANIMSPEC_VERSION)) return EXIT_FAILURE;
    std::vector<Descriptor> sockets;
    for (int at = 3; at < argc; ++at) sockets.emplace_back(std::atoi(argv[at]));
    detach_from(getppid());
    keep_only(sockets);
    run_server(sockets);
    _exit(EXIT_SUCCESS);  // The interpreter is never finalised.
}

}  // namespace animspec::script
