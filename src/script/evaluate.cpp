#include "script/evaluate.hpp"

#include <csignal>
#include <cstring>

#include "base/text.hpp"
#include "platform/message.hpp"
#include "script/fault.hpp"
#include "script/launch.hpp"
#include "script/plain/reader.hpp"
#include "script/pool.hpp"
#include "script/slips.hpp"

namespace animspec::script {
namespace {

Tracking tracking_for(const ReadLog* reads) {
    if (reads == nullptr) return Tracking::Off;
    return reads->hashes() ? Tracking::Digests : Tracking::Paths;
}

Fault timeout_fault(const Limits& limits) {
    return {Code::SpecTimeout,
            "the spec was still running after " + format_number(limits.timeout_seconds) + " s",
            "look for a loop that never ends, or allow more time with --timeout"};
}

Fault death_fault(const Report& report) {
    if (report.ending.signal == SIGKILL)
        return {Code::PythonError, "Python was killed while it ran the spec",
                "the machine may be out of memory"};
    if (report.ending.signal != 0)
        return {Code::PythonError,
                "Python crashed while it ran the spec: " + to_lower(strsignal(report.ending.signal))};
    if (!report.bytes.empty()) return {Code::PythonError, "the spec's result arrived damaged"};
    return {Code::PythonError,
            "the spec ended its process with status " + std::to_string(report.ending.exit_status),
            "remove the call to os._exit: a spec must run to its end"};
}

Evaluation evaluation_of(const Source& source, Value globals) {
    if (auto slip = find_silent_slip(source, globals)) throw Failure(std::move(*slip));
    return {std::move(globals)};
}

}  // namespace

struct Job::Worker {
    Task task;
    ReadLog* reads = nullptr;
    Evaluator* evaluator = nullptr;
    std::unique_ptr<Launch> process;  ///< Where there is no evaluator.
    std::optional<PlainData> plain;
    std::optional<Obstacle> refused;
};

Job::Job(const Source& source, const Limits& limits, ReadLog* reads, Evaluator* evaluator)
    : worker_(std::make_unique<Worker>()) {
    worker_->task = {source, limits, tracking_for(reads)};
    worker_->reads = reads;
    worker_->evaluator = evaluator;
    if (limits.exec != Limits::Exec::Always) {
        auto reading = read_plain_data(source.text);
        if (auto* plain = std::get_if<PlainData>(&reading))
            worker_->plain = std::move(*plain);
        else if (limits.exec == Limits::Exec::Never)
            worker_->refused = std::get<Obstacle>(reading);
    }
    if (worker_->plain || worker_->refused || evaluator != nullptr) return;
    worker_->process = launch(worker_->task);
}

Job::~Job() = default;

void Job::check_source(Diagnostics& diagnostics) const {
    if (!worker_->plain || worker_->plain->repeats_a_key)
        script::check_source(worker_->task.source, diagnostics);
}

Evaluation Job::finish() {
    const Task& task = worker_->task;
    if (worker_->plain) return evaluation_of(task.source, std::move(worker_->plain->globals));
    if (worker_->refused) throw Failure(refusal_of(task.source, *worker_->refused));

    const Report report = worker_->process ? worker_->process->wait() : worker_->evaluator->pool_->run(task);
    if (worker_->reads != nullptr) worker_->reads->append(decode_reads(report.reads));

    std::string_view bytes = report.bytes;
    std::optional<Value> message = take_message(bytes);
    if (message && message->is_dict()) return evaluation_of(task.source, std::move(*message));

    std::optional<Fault> fault = message ? decode_fault(*message) : std::nullopt;
    if (!fault) {
        fault = report.ending.timed_out || (message && message->is_none()) ? timeout_fault(task.limits)
                                                                           : death_fault(report);
        place_in_frames(*fault, frames_in_dump(report.crash_dump));
    }
    throw Failure(diagnose(*fault, task.source));
}

}  // namespace animspec::script
