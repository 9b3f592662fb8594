#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

#include "base/json.hpp"
#include "platform/files.hpp"
#include "platform/plugin.hpp"
#include "preview/player.hpp"
#include "preview/player/http/plugin.hpp"
#include "preview/player/page.hpp"

namespace animspec::preview {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};

/// While it lives, Ctrl-C and SIGTERM ask for a stop.
class StopRequest {
public:
    StopRequest() {
        owner_ = getpid();
        made_ = 0;
        for (std::size_t i = 0; i < kSignals.size(); ++i) previous_[i] = std::signal(kSignals[i], &note);
    }
    ~StopRequest() {
        for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], previous_[i]);
    }
    StopRequest(const StopRequest&) = delete;
    StopRequest& operator=(const StopRequest&) = delete;

    static bool is_made() { return made_ != 0; }

private:
    static void note(int number) {
        // A forked worker inherits this handler, and would run on to its time limit.
        if (getpid() != owner_) _exit(128 + number);
        made_ = 1;
    }

    static constexpr std::array<int, 2> kSignals{SIGINT, SIGTERM};
    static inline volatile std::sig_atomic_t made_ = 0;
    static inline volatile std::sig_atomic_t owner_ = 0;
    std::array<void (*)(int), 2> previous_{};
};

/// The last good subject, and the last findings.
struct LiveSite {
    std::string subject;
    std::string version;  ///< Made from the content, so that an open page follows a restarted server too.
    std::string findings;
    bool failed = false;
    mutable std::mutex mutex;

    void take(const Revision& revision) {
        const std::lock_guard lock(mutex);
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
        const Value status = Value::Dict{{"version", version}, {"findings", findings}, {"failed", failed}};
        return Resource{"application/json", to_json(status)};
    }
};

}  // namespace

void serve_player(const ServeOptions& options) {
    decltype(&animspec_serve) serve = nullptr;
    open_plugin("animspec_http", "--watch needs cpp-httplib", "libcpp-httplib-dev")
        .find("animspec_serve", serve);
    const StopRequest stop;
    LiveSite site;
    const auto take_changes = [&] {
        if (const std::optional<Revision> revision = options.poll()) site.take(*revision);
    };
    const auto watch = [&](int port) {
        options.on_listening("http://127.0.0.1:" + std::to_string(port) + "/");
        for (; !StopRequest::is_made(); std::this_thread::sleep_for(kPollInterval)) take_changes();
    };
    // So that the first request finds the clip.
    take_changes();
    if (serve({options.port, [&site](const std::string& path) { return site.find(path); }, watch})) return;
    const std::string cause = error_text();
    throw Failure(Code::InvalidValue, "cannot listen on port " + std::to_string(options.port) + ": " + cause,
                  "choose another with --port, or leave that out for any free port");
}

}  // namespace animspec::preview
