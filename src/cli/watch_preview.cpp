#include "cli/watch_preview.hpp"

#include <cstdint>
#include <map>
#include <utility>

#include "base/report.hpp"
#include "base/text.hpp"
#include "preview/player.hpp"
#include "project/batch/file_table.hpp"

namespace animspec::cli {
namespace {

/// Every file that any run has read, since a run that fails may stop before it reaches them all.
class PreviewInputs {
public:
    /// It counts as changed, which gives the first run.
    explicit PreviewInputs(const Path& input) : stamps_{{input, batch::Stamp{}}} {}

    /// Whether any file has changed since the last call. Stamps are taken before a run, so that a save
    /// during it, of a file that is known already, is not missed.
    bool take_changes() {
        bool changed = false;
        for (auto& [path, stamp] : stamps_) {
            const auto now = batch::stamp_of(path);
            changed = std::exchange(stamp, now) != now || changed;
        }
        return changed;
    }

    void add(const std::vector<FileRead>& files) {
        for (const FileRead& file : files) stamps_.try_emplace(file.path, batch::stamp_of(file.path));
    }

private:
    std::map<Path, std::optional<batch::Stamp>> stamps_;  ///< Unset while a file is missing.
};

}  // namespace

void watch_preview(const Path& input, const std::function<PreparedPreview()>& prepare, int port,
                   Format format) {
    PreviewInputs inputs(input);
    const auto announce = [&input](const std::string& url) {
        print_error("watching " + printable(input.string()) + " at " + url + " (Ctrl-C stops)\n");
    };
    const auto revise = [&] {
        PreparedPreview prepared = prepare();
        inputs.add(prepared.files_read);
        print_diagnostics(prepared.diagnostics, format);
        preview::Revision revision{std::move(prepared.subject)};
        for (const Diagnostic& item : prepared.diagnostics.items()) {
            if (item.severity != Severity::Note) revision.findings += to_text(item);
        }
        return revision;
    };
    preview::serve_player({port, announce, [&inputs] { return inputs.take_changes(); }, revise});
}

}  // namespace animspec::cli
