// Polling, unlike notifications, works on every file system and sees imports wherever they lie.
#include <algorithm>
#include <chrono>
#include <thread>

#include "base/report.hpp"
#include "project/batch.hpp"
#include "project/batch/file_table.hpp"

namespace animspec {
namespace {

/// Differs whenever a build of the project could.
std::vector<std::string> outline_of(const std::optional<Project>& project, const Diagnostics& problems) {
    std::vector<std::string> outline;
    for (const Diagnostic& item : problems.items()) outline.push_back(to_text(item));
    if (!project) return outline;
    outline.insert(outline.end(), {project->settings, project->out.string()});
    outline.insert(outline.end(), project->specs.begin(), project->specs.end());
    for (const Bundle& bundle : project->bundles) {
        outline.insert(outline.end(), {bundle.out.string(), bundle.rig.value_or("")});
        outline.insert(outline.end(), bundle.specs.begin(), bundle.specs.end());
    }
    return outline;
}

bool any_differs(const std::set<FileVersion>& versions, batch::FileTable& files) {
    return std::ranges::any_of(
        versions, [&files](const FileVersion& file) { return files.digest(file.first) != file.second; });
}

}  // namespace

void wait_for_change(const Path& folder, const std::optional<Project>& project, const Diagnostics& problems,
                     const BuildResult& last) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration kShortestPause = std::chrono::milliseconds(150);
    const std::vector<std::string> outline = outline_of(project, problems);
    batch::KnownFiles known;
    for (Clock::duration pause = kShortestPause;;) {
        std::this_thread::sleep_for(pause);
        const Clock::time_point start = Clock::now();
        batch::FileTable files(known);
        if (any_differs(last.inputs, files) || any_differs(last.outputs, files)) return;
        Diagnostics problems_now;
        const std::optional<Project> project_now = load_project(folder, problems_now);
        if (outline_of(project_now, problems_now) != outline) return;
        // A large project is looked at less often, so that watching it takes little of a core.
        pause = std::clamp(10 * (Clock::now() - start), kShortestPause, 10 * kShortestPause);
    }
}

}  // namespace animspec
