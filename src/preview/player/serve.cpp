#include <unistd.h>

#include <array>
#include <csignal>

#include "base/json.hpp"
#include "preview/player.hpp"
#include "preview/player/loopback_server.hpp"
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

    void take(const Revision& revision) {
        findings = revision.findings;
        failed = !revision.subject;
        if (!revision.subject) return;
        subject = encode_subject(*revision.subject);
        version = std::to_string(std::hash<std::string>{}(subject));
    }

    std::optional<Resource> find(std::string_view path) const {
        if (path == "/") return Resource{"text/html", page_holding({})};
        if (path == "/subject") return Resource{"text/plain", subject};
        if (path != "/status") return std::nullopt;
        const Value status = Value::Dict{{"version", version}, {"findings", findings}, {"failed", failed}};
        return Resource{"application/json", to_json(status)};
    }
};

}  // namespace

void serve_player(const ServeOptions& options) {
    using Clock = std::chrono::steady_clock;
    const StopRequest stop;
    LiveSite site;
    LoopbackServer server(options.port, [&site](std::string_view path) { return site.find(path); });
    options.on_listening("http://127.0.0.1:" + std::to_string(server.port()) + "/");
    Clock::time_point next_poll = Clock::now();
    while (!StopRequest::is_made()) {
        if (Clock::now() >= next_poll) {
            if (const std::optional<Revision> revision = options.poll()) site.take(*revision);
            next_poll = Clock::now() + kPollInterval;
        }
        server.step(kPollInterval);
    }
}

}  // namespace animspec::preview
