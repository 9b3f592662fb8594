#include "script/evaluate.hpp"

#include <csignal>
#include <cstring>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "script/fault.hpp"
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

}  // namespace

Job::Job(const Source& source, const Limits& limits, ReadLog* reads, Evaluator* evaluator)
    : task_{source, limits, tracking_for(reads)}, reads_(reads), evaluator_(evaluator) {
    if (limits.exec != Limits::Exec::Always) reading_ = read_plain_data(source.text);
    if (std::holds_alternative<Obstacle>(reading_) && limits.exec != Limits::Exec::Never &&
        evaluator == nullptr)
        process_ = launch(task_);
}

void Job::check_source(Diagnostics& diagnostics) const {
    const auto* plain = std::get_if<PlainData>(&reading_);
    if (plain == nullptr || plain->repeats_a_key) script::check_source(task_.source, diagnostics);
}

Value Job::finish() {
    auto* plain = std::get_if<PlainData>(&reading_);
    if (plain == nullptr && task_.limits.exec == Limits::Exec::Never)
        throw Failure(refusal_of(task_.source, std::get<Obstacle>(reading_)));
    Value globals = plain != nullptr ? std::move(plain->globals) : globals_from_python();
    if (auto slip = find_silent_slip(task_.source, globals)) throw Failure(std::move(*slip));
    return globals;
}

Value Job::globals_from_python() {
    const Report report = process_ ? process_->wait() : evaluator_->run(task_);
    std::string_view bytes = report.reads;
    while (const auto file = take_message<ReadRecord>(bytes)) {
        if (reads_ != nullptr) reads_->add({file->first, file->second});
    }
    bytes = report.bytes;
    auto [globals, fault] = take_message<Answer>(bytes).value_or(Answer());
    if (globals.is_dict()) return std::move(globals);
    // The spec's own process wrote the answer.
    if (!fault || !contains(all_codes(), fault->code)) {
        const bool timed_out = report.ending.timed_out || report.bytes.starts_with(kEmptyMessage);
        fault = timed_out ? timeout_fault(task_.limits) : death_fault(report);
        place_in_frames(*fault, frames_in_dump(report.crash_dump));
    }
    throw Failure(diagnose(*fault, task_.source));
}

}  // namespace animspec::script
