#include "cli/build_report.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>

#include "base/report.hpp"
#include "base/text.hpp"

namespace animspec::cli {
namespace {

struct StatusWords {
    BuildStatus status;
    const char* key;
    const char* words;
};

constexpr std::array kStatusWords{StatusWords{BuildStatus::Built, "built", "built"},
                                  StatusWords{BuildStatus::WouldBuild, "would_build", "to build"},
                                  StatusWords{BuildStatus::UpToDate, "up_to_date", "up to date"},
                                  StatusWords{BuildStatus::Failed, "failed", "failed"},
                                  StatusWords{BuildStatus::OtherAsset, "skipped", "skipped"}};

const StatusWords& words_for(BuildStatus status) {
    return *std::ranges::find(kStatusWords, status, &StatusWords::status);
}

bool can_draw_bar() {
    const char* terminal =
        std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
    return isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0 &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

/// A line that wrapped could not be drawn over.
std::string cut_to_terminal(std::string_view line) {
    winsize size{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return std::string(cut_to(line, (known ? size.ws_col : 80) - 1));
}

Value summary_value(const BuildResult& result) {
    Value::Dict summary{{"total", result.targets.size()}};
    for (const StatusWords& row : kStatusWords) summary.emplace_back(row.key, result.count(row.status));
    summary.emplace_back("errors", result.diagnostics.count(Severity::Error));
    summary.emplace_back("warnings", result.diagnostics.count(Severity::Warning));
    return summary;
}

class BuildReporter {
public:
    explicit BuildReporter(BuildStyle style)
        : style_(std::move(style)), has_bar_(style_.format == Format::Text && can_draw_bar()) {}

    BuildObserver observer() {
        return {[] { print_error("animspec: waiting for another build of this project\n"); },
                [this](const TargetResult& target, std::size_t done, std::size_t total) {
                    show_progress(target, done, total);
                },
                [this](std::string_view text) {
                    clear_bar();
                    print_error(text);
                }};
    }

    void finish(const BuildResult& result) {
        clear_bar();
        const Diagnostics diagnostics = with_shown_paths(result.diagnostics);
        if (style_.format == Format::Json) {
            print_json(Value::Dict{{"diagnostics", to_value(diagnostics)},
                                   {"specs", json_of(result.targets, false)},
                                   {"bundles", json_of(result.targets, true)},
                                   {"summary", summary_value(result)}});
            return;
        }
        print_diagnostics(diagnostics, style_.format);
        if (style_.format != Format::Text || result.manifest.empty()) return;
        for (const TargetResult& target : result.targets) {
            if (target.status == BuildStatus::WouldBuild) print_output(line_for(target, "would build"));
        }
        if (result.failed() && !diagnostics.has_errors())
            print_error("animspec: warnings fail in strict mode\n");
        print_output(summary_of(result));
    }

private:
    using Clock = std::chrono::steady_clock;

    void show_progress(const TargetResult& target, std::size_t done, std::size_t total) {
        constexpr std::size_t kBarWidth = 24;
        constexpr std::chrono::milliseconds kBetweenDrawings{50};
        if (style_.format != Format::Text) return;
        const std::string count = std::to_string(done) + "/" + std::to_string(total);
        if (!has_bar_ || style_.explain) {
            const char* verb =
                target.status == BuildStatus::Built ? "compiled" : words_for(target.status).words;
            print_output("[" + count + "] " + line_for(target, verb));
        } else if (Clock::now() - last_drawn_ >= kBetweenDrawings) {
            last_drawn_ = Clock::now();
            std::string bar(kBarWidth * done / total, '#');
            bar.resize(kBarWidth, '-');
            print_error("\r" +
                        cut_to_terminal("[" + bar + "] " + count + " " + printable(shown(target.name))) +
                        "\x1b[K");
        }
    }

    void clear_bar() {
        if (last_drawn_ != Clock::time_point()) print_error("\r\x1b[K");
        last_drawn_ = {};
    }

    std::string shown(const std::string& path) const {
        if (style_.root.empty() || path.empty() || path.starts_with(kBuiltinPrefix)) return path;
        return (style_.root / path).lexically_normal().string();
    }

    std::string line_for(const TargetResult& target, std::string_view verb) const {
        const std::string why = style_.explain ? ": " + target.reason : "";
        return std::string(verb) + " " + printable(shown(target.name) + why) + "\n";
    }

    Diagnostics with_shown_paths(Diagnostics diagnostics) const {
        for (Diagnostic& item : diagnostics.items()) item.span.file = shown(item.span.file);
        return diagnostics;
    }

    Value::List json_of(const std::vector<TargetResult>& targets, bool bundles) const {
        Value::List list;
        for (const TargetResult& target : targets) {
            if (target.bundle != bundles) continue;
            Value::List outputs;
            for (const std::string& output : target.outputs) outputs.emplace_back(shown(output));
            list.emplace_back(Value::Dict{{"file", shown(target.name)},
                                          {"status", words_for(target.status).key},
                                          {"reason", target.reason.empty() ? Value() : Value(target.reason)},
                                          {"outputs", std::move(outputs)}});
        }
        return list;
    }

    std::string summary_of(const BuildResult& result) const {
        const BuildStatus headline = style_.dry_run ? BuildStatus::WouldBuild : BuildStatus::Built;
        std::vector<std::string> parts;
        for (const StatusWords& row : kStatusWords) {
            const std::size_t count = result.count(row.status);
            if (count > 0 || row.status == headline)
                parts.push_back(std::to_string(count).append(" ").append(row.words));
        }
        if (const std::size_t warnings = result.diagnostics.count(Severity::Warning))
            parts.push_back(count_of(warnings, "warning"));
        const std::chrono::duration<double> taken = Clock::now() - start_;
        return join(parts, ", ") + " in " + format_number(taken.count(), taken.count() < 1 ? 3 : 1) + " s\n";
    }

    BuildStyle style_;
    bool has_bar_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_drawn_;
};

}  // namespace

BuildResult report_build(const BuildStyle& style,
                         const std::function<BuildResult(const BuildObserver&)>& build) {
    BuildReporter reporter(style);
    BuildResult result = build(reporter.observer());
    reporter.finish(result);
    return result;
}

}  // namespace animspec::cli
