#include "script/process.hpp"

#include <fcntl.h>
#include <linux/memfd.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "base/text.hpp"
#include "platform/program.hpp"

namespace animspec::script {
namespace {

/// The tarball's glibc is older than its `memfd_create`.
int file_in_memory(const char* name) {
    return static_cast<int>(syscall(SYS_memfd_create, name, MFD_CLOEXEC));
}

/// How long past the deadline the parent waits for the child's own alarm, which knows the line.
constexpr std::chrono::milliseconds kAlarmGrace{300};
constexpr std::size_t kChunkBytes = 16384;
/// A loop that prints until its deadline must not fill the memory.
constexpr std::size_t kMaxPrintedBytes = std::size_t{16} << 20U;

/// For the child's signal handler.
int alarm_channel = -1;

[[noreturn]] void end_own_group(int /*signal*/ = 0) {
    kill(-getpid(), SIGKILL);
    _exit(EXIT_FAILURE);
}

void report_timeout(int /*signal*/) {
    [[maybe_unused]] const ssize_t written = write(alarm_channel, kEmptyMessage.data(), kEmptyMessage.size());
    end_own_group();
}

void set_alarm(std::chrono::microseconds delay) {
    itimerval timer{};
    timer.it_value = {delay.count() / 1'000'000, delay.count() % 1'000'000};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

/// Standard output is kept for the compiler's machine formats.
void redirect_streams() {
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (fcntl(STDERR_FILENO, F_GETFD) < 0) dup2(nothing, STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (nothing > STDERR_FILENO) close(nothing);
}

/// Never returns or throws into the parent's code, of which the child holds a copy.
[[noreturn]] void serve(const Work& work, const Descriptor& messages, const WorkerFiles& files) {
    const pid_t self = getpid();
    try {
        const std::string message = work(files);
        set_alarm({});  // Waiting for a busy parent to read is not the spec's time.
        if (getpid() == self) messages.write_all(message);  // The spec may have forked.
    } catch (...) {
        _exit(EXIT_FAILURE);
    }
    end_own_group();
}

/// False if nothing came. Closes the pipe at its end.
bool read_chunk(Descriptor& pipe, std::string& bytes) {
    std::array<char, kChunkBytes> chunk;
    const ssize_t count = read(pipe.get(), chunk.data(), chunk.size());
    if (count == 0) pipe.close();
    if (count > 0) bytes.append(chunk.data(), static_cast<std::size_t>(count));
    return count > 0;
}

/// Owns a new descriptor. If the caller closed a standard stream, it took that number, where a child would
/// replace it, so it is moved. Throws for -1.
Descriptor above_standard_streams(int number) {
    Descriptor given(number);
    if (number < 0) fail_to_fork();
    if (number > STDERR_FILENO) return given;
    return above_standard_streams(fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

}  // namespace

void fail_to_fork() {
    throw Failure(Code::PythonError, "cannot start a process for the spec: " + error_text());
}

Ends make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_fork();
    return {above_standard_streams(ends[0]), above_standard_streams(ends[1])};
}

Ends make_socket_pair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_fork();
    return {above_standard_streams(ends[0]), above_standard_streams(ends[1])};
}

void detach_from(pid_t parent) {
    setpgid(0, 0);
    for (const int number : {SIGINT, SIGTERM, SIGCHLD, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        std::signal(number, SIG_DFL);
    std::signal(SIGTTOU, SIG_IGN);  // A group in the background may still print.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGALRM, report_timeout);
    std::signal(SIGHUP, end_own_group);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    if (getppid() != parent) end_own_group();
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
}

Process::Process(double timeout_seconds, Output output, const Work& work) {
    const std::chrono::microseconds timeout(
        static_cast<std::int64_t>(std::max(1.0, std::min(timeout_seconds, 1e8) * 1e6)));
    deadline_ = std::chrono::steady_clock::now() + timeout + kAlarmGrace;

    Ends messages = make_pipe();
    Ends printed = output == Output::Captured ? make_pipe() : Ends{};
    messages_ = std::move(messages.near_end);
    output_ = std::move(printed.near_end);
    reads_ = above_standard_streams(file_in_memory("reads"));
    crash_dump_ = above_standard_streams(file_in_memory("traceback"));

    const pid_t parent = getpid();
    id_ = fork();
    if (id_ < 0) fail_to_fork();
    if (id_ == 0) {
        messages_.close();
        output_.close();
        alarm_channel = messages.far_end.get();
        detach_from(parent);
        if (printed.far_end.is_open()) dup2(printed.far_end.get(), STDERR_FILENO);
        redirect_streams();
        set_alarm(timeout);
        serve(work, messages.far_end, {crash_dump_.get(), reads_.get()});
    }
    setpgid(id_, id_);  // On both sides, so that the group exists whichever runs first.
}

Process::~Process() {
    kill(-id_, SIGKILL);
    wait_for_child(id_);
}

Report Process::wait() {
    Report report;
    while (!is_whole_message(report.bytes) && report.bytes.size() <= 2 * kMaxMessageBytes) {
        if (read_some(report)) continue;
        // The pipe's end says too little: the spec may close it, or leave a child that holds it open.
        if (has_ended(report.ending)) {
            kill(-id_, SIGKILL);
            while (read_some(report)) {
            }
            break;
        }
        report.ending.timed_out = std::chrono::steady_clock::now() > deadline_;
        if (report.ending.timed_out) break;
    }
    kill(-id_, SIGKILL);
    read_remaining_output(report);
    report.crash_dump = crash_dump_.read_start(4 * kChunkBytes).value_or("");
    report.reads = reads_.read_start(kMaxMessageBytes).value_or("");
    return report;
}

/// False if no more of the message came within a moment.
bool Process::read_some(Report& report) {
    std::array<pollfd, 2> waiting{{{messages_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
    if (poll(waiting.data(), waiting.size(), messages_.is_open() ? 100 : 1) <= 0) return false;
    if (waiting[1].revents != 0) read_chunk(output_, report.printed);
    if (report.printed.size() > kMaxPrintedBytes) report.printed.resize(kMaxPrintedBytes + 1);
    return waiting[0].revents != 0 && read_chunk(messages_, report.bytes);
}

void Process::read_remaining_output(Report& report) {
    pollfd waiting{output_.get(), POLLIN, 0};
    while (report.printed.size() <= kMaxPrintedBytes && poll(&waiting, 1, 0) > 0 &&
           read_chunk(output_, report.printed)) {
    }
    if (report.printed.size() <= kMaxPrintedBytes) return;
    report.printed.resize(kMaxPrintedBytes);
    report.printed += "\n[the rest of what this spec printed is left out]\n";
}

/// Leaves the child unreaped, so that its id cannot pass to another process while we may still signal it.
bool Process::has_ended(Report::Ending& ending) const {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return errno == ECHILD;
    if (info.si_pid == 0) return false;
    (info.si_code == CLD_EXITED ? ending.exit_status : ending.signal) = info.si_status;
    return true;
}

}  // namespace animspec::script
