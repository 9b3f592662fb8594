#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

#include "base/json.hpp"
#include "platform/files.hpp"
#include "platform/shared_library.hpp"
#include "preview/player.hpp"
#include "preview/player/http/plugin.hpp"

namespace animspec::preview {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};

volatile std::sig_atomic_t serving_process = 0;
volatile std::sig_atomic_t stop_requested = 0;

void request_stop(int number) {
    // A forked worker inherits this handler, and would run on to its time limit.
    if (getpid() != serving_process) _exit(128 + number);
    stop_requested = 1;
}

/// The last good subject, and the last findings.
struct LiveSite {
    std::string subject;
    std::string version;  ///< Made from the content, so that an open page follows a restarted server too.
    std::string findings;
    bool failed = false;
    int revisions = 0;
    std::atomic<bool> is_compiling = false;
    mutable std::mutex mutex;

    void take(const Revision& revision) {
        const std::lock_guard lock(mutex);
        is_compiling = false;
        ++revisions;
        findings = revision.findings;
        failed = !revision.subject;
        if (!revision.subject) return;
        subject = encode_subject(*revision.subject);
        version = std::to_string(std::hash<std::string>{}(subject));
    }

    std::optional<Resource> find(std::string_view path) const {
        const std::lock_guard lock(mutex);
        if (path == "/") return Resource{"text/html", page_holding({})};
        if (path == "/subject") return Resource{"text/plain", subject};
        if (path != "/status") return std::nullopt;
        const Value status = Value::Dict{{"version", version},
                                         {"findings", findings},
                                         {"failed", failed},
                                         {"revision", revisions},
                                         {"compiling", is_compiling.load()}};
        return Resource{"application/json", to_json(status)};
    }
};

}  // namespace

void serve_player(const ServeOptions& options) {
    decltype(&animspec_serve) serve = nullptr;
    open_plugin("animspec_http", "--watch needs cpp-httplib", "libcpp-httplib-dev")
        .find("animspec_serve", serve);
    serving_process = getpid();
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, request_stop);
    LiveSite site;
    const auto take_changes = [&] {
        if (!options.has_changed()) return;
        site.is_compiling = true;
        site.take(options.revise());
    };
    const auto watch = [&](int port) {
        options.on_listening("http://127.0.0.1:" + std::to_string(port) + "/");
        for (; stop_requested == 0; std::this_thread::sleep_for(kPollInterval)) take_changes();
    };
    // So that the first request finds the clip.
    take_changes();
    if (serve({options.port, [&site](const std::string& path) { return site.find(path); }, watch})) return;
    const std::string cause = error_text();
    throw Failure(Code::InvalidValue, "cannot listen on port " + std::to_string(options.port) + ": " + cause,
                  "choose another with --port, or leave that out for any free port");
}

}  // namespace animspec::preview
