// One run of a spec, as it is asked for and as it turns out, wherever the worker is forked.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/message.hpp"
#include "script/source.hpp"

namespace animspec::script {

struct Limits {
    static constexpr double kShortestTimeout = 0.001;
    static constexpr double kLongestTimeout = 86400;

    double timeout_seconds = 10;
    std::size_t memory_bytes = std::size_t{1} << 30U;

    enum class Exec {
        Never,       ///< A file that is not plain data is refused, as with `--no-exec`.
        WhenNeeded,  ///< Python runs a file that is not plain data.
        Always,      ///< Python runs plain data too, so that tests can compare the two.
    };
    Exec exec = Exec::WhenNeeded;
};

constexpr std::size_t kMaxValues = 10'000'000;
constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20U;

enum class Tracking : char { Off, Paths, Digests };

struct Task {
    Source source;
    Limits limits;
    Tracking tracking = Tracking::Off;
};

using ReadRecord = std::pair<Path, std::optional<Digest>>;

/// Files in memory, which outlast a worker that crashes or is killed.
struct WorkerFiles {
    int crash_dump = -1;  ///< For a traceback.
    int reads = -1;       ///< For a `ReadRecord` message about each file.
};

/// What is known once a worker has answered, died or run out of time.
struct Report {
    struct Ending {
        bool timed_out = false;
        int exit_status = 0;
        int signal = 0;
    };

    std::string bytes;  ///< Its message, which may be cut short: an `Answer`, or empty for a timeout.
    Ending ending;
    std::string crash_dump;
    std::string reads;
    std::string printed;  ///< Only where output was captured.
};

void each_field(auto& archive, SameAs<Task> auto& task) {
    archive(task.source.path, task.source.text, task.limits.timeout_seconds, task.limits.memory_bytes,
            task.tracking);
}

void each_field(auto& archive, SameAs<Report> auto& report) {
    archive(report.bytes, report.ending.timed_out, report.ending.exit_status, report.ending.signal);
    archive(report.crash_dump, report.reads, report.printed);
}

}  // namespace animspec::script
