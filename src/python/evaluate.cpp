#include "animspec/python/evaluate.hpp"

#include <csignal>
#include <cstring>

#include "animspec/base/text.hpp"
#include "python/fault.hpp"
#include "python/process.hpp"
#include "python/slips.hpp"
#include "python/wire.hpp"
#include "python/worker/interpreter.hpp"
#include "python/worker/run.hpp"

namespace animspec::python {
namespace {

std::string start_and_run(const Source& source, const Limits& limits, int crash_dump) {
    if (const std::optional<Fault> fault = start_interpreter()) return encode_fault(*fault);
    return run_spec(source, limits, crash_dump);
}

Fault timeout_fault(const Limits& limits) {
    return {Code::SpecTimeout,
            "the spec was still running after " + format_number(limits.timeout_seconds) + " s",
            "look for a loop that never ends, or allow more time with --timeout"};
}

Fault death_fault(const Process::Report& report) {
    if (report.signal == SIGKILL)
        return {Code::PythonError, "Python was killed while it ran the spec",
                "the machine may be out of memory"};
    if (report.signal != 0)
        return {Code::PythonError,
                "Python crashed while it ran the spec: " + to_lower(strsignal(report.signal))};
    if (!report.bytes.empty()) return {Code::PythonError, "the spec's result arrived damaged"};
    return {Code::PythonError, "the spec ended its process with status " + std::to_string(report.exit_status),
            "remove the call to os._exit: a spec must run to its end"};
}

}  // namespace

struct Job::Worker {
    Worker(Source spec, const Limits& allowed)
        : source(std::move(spec)), limits(allowed), process(limits.timeout_seconds, [this](int crash_dump) {
              return start_and_run(source, limits, crash_dump);
          }) {}

    Source source;
    Limits limits;
    Process process;
};

class Evaluator::Pool {};
Evaluator::Evaluator(unsigned /*jobs*/, PrintSink /*print*/) {}
Evaluator::~Evaluator() = default;

Job::Job(const Source& source, const Limits& limits, ReadLog* /*reads*/, Evaluator* /*evaluator*/)
    : worker_(std::make_unique<Worker>(source, limits)) {}

Job::~Job() = default;

Evaluation Job::finish() {
    const Process::Report report = worker_->process.wait();
    std::optional<Message> message = decode_message(report.bytes);
    const auto says = [&](Outcome outcome) { return message && message->outcome == outcome; };
    if (says(Outcome::Globals) && message->value.is_dict()) {
        if (auto slip = find_silent_slip(worker_->source, message->value)) throw Failure(std::move(*slip));
        return {std::move(message->value)};
    }

    std::optional<Fault> fault = says(Outcome::Fault) ? decode_fault(message->value) : std::nullopt;
    if (!fault) {
        fault =
            report.timed_out || says(Outcome::Timeout) ? timeout_fault(worker_->limits) : death_fault(report);
        place_in_frames(*fault, frames_in_dump(worker_->process.crash_dump()));
    }
    throw Failure(diagnose(*fault, worker_->source));
}

}  // namespace animspec::python
