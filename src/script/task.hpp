// One run of a spec, as it is asked for and as it turns out, wherever the worker is forked.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "script/evaluate.hpp"

namespace animspec::script {

constexpr std::size_t kMaxValues = 10'000'000;
constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20U;

enum class Tracking : char { Off, Paths, Digests };

struct Task {
    Source source;
    Limits limits;
    Tracking tracking = Tracking::Off;
};

/// Files in memory, which outlast a worker that crashes or is killed.
struct WorkerFiles {
    int crash_dump = -1;  ///< For a traceback.
    int reads = -1;       ///< For `encode_read` records.
};

/// What is known once a worker has answered, died or run out of time.
struct Report {
    struct Ending {
        bool timed_out = false;
        int exit_status = 0;
        int signal = 0;
    };

    std::string bytes;  ///< Its message, which may be cut short: the globals, a fault, or None for a timeout.
    Ending ending;
    std::string crash_dump;
    std::string reads;
    std::string printed;  ///< Only where output was captured.
};

std::string encode_read(const FileRead& file);
std::vector<FileRead> decode_reads(std::string_view records);

// Over a stream socket. False if the other side has gone.
bool send_task(int socket, const Task& task);
bool receive_task(int socket, Task& task);
bool send_report(int socket, const Report& report);
bool receive_report(int socket, Report& report);

}  // namespace animspec::script
