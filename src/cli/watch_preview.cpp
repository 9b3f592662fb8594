#include "cli/watch_preview.hpp"

#include <cstdint>
#include <map>
#include <utility>

#include "base/report.hpp"
#include "base/text.hpp"
#include "preview/player.hpp"

namespace animspec::cli {
namespace {

/// A file that is missing has one too, so its return is a change.
using SaveStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

SaveStamp save_stamp(const Path& path) {
    std::error_code missing;
    return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

/// Every file that any run has read, since a run that fails may stop before it reaches them all.
class PreviewInputs {
public:
    /// It counts as changed, which gives the first run.
    explicit PreviewInputs(const Path& input) : stamps_{{input, {}}} {}

    /// Whether any file has changed since the last call. Stamps are taken before a run, so that a save
    /// during it, of a file that is known already, is not missed.
    bool take_changes() {
        bool changed = false;
        for (auto& [path, stamp] : stamps_) {
            const SaveStamp now = save_stamp(path);
            changed = std::exchange(stamp, now) != now || changed;
        }
        return changed;
    }

    void add(const std::vector<FileRead>& files) {
        for (const FileRead& file : files) stamps_.try_emplace(file.path, save_stamp(file.path));
    }

private:
    std::map<Path, SaveStamp> stamps_;
};

}  // namespace

void watch_preview(const Path& input, const std::function<PreparedPreview()>& prepare, int port,
                   Format format) {
    PreviewInputs inputs(input);
    const auto announce = [&input](const std::string& url) {
        print_error("watching " + printable(input.string()) + " at " + url + " (Ctrl-C stops)\n");
    };
    const auto poll = [&]() -> std::optional<preview::Revision> {
        if (!inputs.take_changes()) return std::nullopt;
        PreparedPreview prepared = prepare();
        inputs.add(prepared.files_read);
        print_diagnostics(prepared.diagnostics, format);
        preview::Revision revision{std::move(prepared.subject)};
        for (const Diagnostic& item : prepared.diagnostics.items()) {
            if (item.severity != Severity::Note) revision.findings += to_text(item);
        }
        return revision;
    };
    preview::serve_player({port, announce, poll});
}

}  // namespace animspec::cli
