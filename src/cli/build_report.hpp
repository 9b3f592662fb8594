// What `build` prints, while it runs and at its end.
#pragma once

#include <chrono>
#include <string>

#include "cli/print.hpp"
#include "project/batch.hpp"

namespace animspec::cli {

struct BuildStyle {
    Format format = Format::Text;
    bool explain = false;
    bool dry_run = false;
    Path root;  ///< From where the user is to the folder that the build's paths start at.
};

/// For one build. Shows a bar on a terminal, and elsewhere a line for each target that is compiled.
class BuildReporter {
public:
    explicit BuildReporter(BuildStyle style);

    /// Valid for as long as this reporter is.
    BuildObserver observer();

    void finish(const BuildResult& result);

    /// For a run that got no further than these findings.
    void give_up(const Diagnostics& diagnostics);

private:
    using Clock = std::chrono::steady_clock;

    void show_progress(const TargetResult& target, std::size_t done, std::size_t total);
    void clear_bar();
    std::string shown(const std::string& path) const;
    std::string line_for(const TargetResult& target, std::string_view verb) const;
    Diagnostics with_shown_paths(Diagnostics diagnostics) const;
    Value::List json_of(const std::vector<TargetResult>& targets, bool bundles) const;
    std::string summary_of(const BuildResult& result) const;

    BuildStyle style_;
    bool has_bar_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_drawn_;
};

}  // namespace animspec::cli
