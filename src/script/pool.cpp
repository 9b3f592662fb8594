#include "script/pool.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "platform/program.hpp"
#include "script/launch.hpp"
#include "script/process.hpp"

namespace animspec::script {
namespace {

/// Each takes two descriptors for a moment, of which a process may have as few as 1024.
constexpr unsigned kMaxLanes = 256;

void print_to_standard_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
    std::fflush(stderr);
}

}  // namespace

Evaluator::Evaluator(unsigned jobs, PrintSink print)
    : pool_(std::make_unique<Pool>(jobs, std::move(print))) {}

Evaluator::~Evaluator() = default;

Evaluator::Pool::Pool(unsigned jobs, PrintSink print)
    : living_lanes_(std::clamp(jobs, 1U, kMaxLanes)),
      print_(print ? std::move(print) : print_to_standard_error) {
    std::vector<Descriptor> far_ends;
    while (far_ends.size() < living_lanes_) {
        SocketPair sockets = make_socket_pair();
        idle_lanes_.push_back(std::move(sockets.near_end));
        far_ends.push_back(std::move(sockets.far_end));
    }
    server_ = start_server(std::move(far_ends));
}

Evaluator::Pool::~Pool() {
    // Closing is not enough, since a later fork of the program may hold a copy.
    for (const Descriptor& lane : idle_lanes_) shutdown(lane.get(), SHUT_RDWR);
    wait_for_child(server_);
}

Report Evaluator::Pool::run(const Task& task) {
    std::optional<Report> report;
    while (!report) report = run_on(borrow_lane(), task);
    if (!report->printed.empty()) {
        const std::lock_guard lock(print_mutex_);
        print_(report->printed);
    }
    return std::move(*report);
}

/// Nothing if the lane had died before, which is no fault of this spec.
std::optional<Report> Evaluator::Pool::run_on(Descriptor lane, const Task& task) {
    Report report;
    bool sent = false;
    bool answered = false;
    try {
        sent = send_task(lane.get(), task);
        answered = sent && receive_report(lane.get(), report);
    } catch (...) {
        lose_lane();
        throw;
    }
    if (answered) {
        return_lane(std::move(lane));
        return report;
    }
    lose_lane();
    if (!sent) return std::nullopt;
    return Report{.ending = {.signal = SIGKILL}};
}

Descriptor Evaluator::Pool::borrow_lane() {
    std::unique_lock lock(lanes_mutex_);
    lanes_changed_.wait(lock, [this] { return !idle_lanes_.empty() || living_lanes_ == 0; });
    if (idle_lanes_.empty())
        throw Failure(Code::PythonError, "Python was killed before it ran the spec",
                      "the machine may be out of memory");
    Descriptor lane = std::move(idle_lanes_.back());
    idle_lanes_.pop_back();
    return lane;
}

void Evaluator::Pool::return_lane(Descriptor lane) {
    const std::lock_guard lock(lanes_mutex_);
    idle_lanes_.push_back(std::move(lane));
    lanes_changed_.notify_one();
}

void Evaluator::Pool::lose_lane() {
    const std::lock_guard lock(lanes_mutex_);
    --living_lanes_;
    lanes_changed_.notify_all();
}

}  // namespace animspec::script
