#include "script/evaluator.hpp"

#include <sys/socket.h>

#include <csignal>
#include <cstdio>

#include "base/lists.hpp"
#include "platform/program.hpp"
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

Server::Server(std::size_t count) {
    std::vector<Descriptor> far_ends;
    while (far_ends.size() < count) {
        Ends sockets = make_socket_pair();
        lanes_.push_back(std::move(sockets.near_end));
        far_ends.push_back(std::move(sockets.far_end));
    }
    id_ = start_server(std::move(far_ends));
}

Server::~Server() {
    // Closing is not enough, since a later fork of this process may hold a copy.
    for (const Descriptor& lane : lanes_) shutdown(lane.get(), SHUT_RDWR);
    wait_for_child(id_);
}

Evaluator::Evaluator(unsigned jobs, PrintSink print)
    : server_(std::clamp(jobs, 1U, kMaxLanes)),
      idle_lanes_(collect<int>(server_.lanes(), &Descriptor::get)),
      living_lanes_(idle_lanes_.size()),
      print_(print ? std::move(print) : print_to_standard_error) {}

Report Evaluator::run(const Task& task) {
    const std::string request = encode_message(task);
    std::optional<Report> report;
    while (!report) report = run_on(borrow_lane(), request);
    if (!report->printed.empty()) {
        const std::lock_guard lock(print_mutex_);
        print_(report->printed);
    }
    return std::move(*report);
}

/// Nothing if the lane had died before, which is no fault of this spec.
std::optional<Report> Evaluator::run_on(int lane, const std::string& request) {
    const bool sent = send_message(lane, request);
    std::optional<Report> report;
    try {
        if (sent) report = receive_message<Report>(lane);
    } catch (...) {
        give_back(lane, false);
        throw;
    }
    give_back(lane, report.has_value());
    if (sent && !report) return Report{.ending = {.signal = SIGKILL}};
    return report;
}

int Evaluator::borrow_lane() {
    std::unique_lock lock(lanes_mutex_);
    lanes_changed_.wait(lock, [this] { return !idle_lanes_.empty() || living_lanes_ == 0; });
    if (idle_lanes_.empty())
        throw Failure(Code::PythonError, "Python was killed before it ran the spec",
                      "the machine may be out of memory");
    const int lane = idle_lanes_.back();
    idle_lanes_.pop_back();
    return lane;
}

void Evaluator::give_back(int lane, bool is_alive) {
    const std::lock_guard lock(lanes_mutex_);
    if (is_alive) idle_lanes_.push_back(lane);
    if (!is_alive) --living_lanes_;
    lanes_changed_.notify_all();
}

}  // namespace animspec::script
