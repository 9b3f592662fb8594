#include "project/batch/manifest.hpp"

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "project/batch/folders.hpp"
#include "project/output_guard.hpp"

namespace animspec::batch {
namespace {

bool is_manifest_entry(const Value& entry) {
    const Value* file = entry.find("file");
    return file != nullptr && file->is_text() && entry.find("name") != nullptr &&
           entry.find("duration") != nullptr && entry.find("fps") != nullptr && entry.find("loop") != nullptr;
}

Value entry_in_file(const std::string& file, const Value& clip) {
    Value::Dict entry{{"file", file}};
    entry.insert(entry.end(), clip.dict().begin(), clip.dict().end());
    return entry;
}

}  // namespace

Manifest::Manifest(const Path& out)
    : path_((out / "manifest.json").lexically_normal()),
      working_directory_(std::filesystem::current_path()),
      folder_((working_directory_ / out).lexically_normal()) {}

bool Manifest::lists(const Path& file) {
    return earlier().entries.contains(relative(file));
}

void Manifest::update(const std::vector<Target>& targets, bool overwrite, Cache& cache) {
    Entries entries;
    for (const auto& [key, record] : cache.records) {
        for (const Output& output : record.outputs) {
            const std::string file = relative(output.path);
            for (const Value& clip : output.clips) entries[file].push_back(entry_in_file(file, clip));
        }
    }
    keep_earlier_entries(targets, entries);
    Value::List clips;
    for (auto& [file, listed] : entries) std::move(listed.begin(), listed.end(), std::back_inserter(clips));
    Value::Dict manifest;
    manifest.emplace_back("clips", std::move(clips));
    const std::string text = to_json(std::move(manifest), JsonLayout::Indented) + "\n";

    if (contents_if_readable(path_) != text) {
        const bool may_replace = overwrite || !holds_data(path_) || earlier().is_own ||
                                 (earlier().is_damaged && cache.manifest == path_.native());
        if (!may_replace) throw foreign_file_failure(path_, "move it, or give the project another `out`");
        write_file_atomically(path_, text);
    }
    cache.manifest = path_.string();
}

const Manifest::Earlier& Manifest::earlier() {
    if (earlier_) return *earlier_;
    const Value manifest = gltf::read_json(contents_if_readable(path_).value_or(""));
    Earlier& found = earlier_.emplace(Earlier{.is_damaged = manifest.is_none()});
    const Value* clips = manifest.find("clips");
    found.is_own = clips != nullptr && manifest.dict().size() == 1 && clips->is_list() &&
                   std::ranges::all_of(clips->list(), is_manifest_entry);
    if (!found.is_own) return found;
    for (const Value& entry : clips->list()) found.entries[entry.find("file")->text()].push_back(entry);
    return found;
}

std::string Manifest::relative(const Path& file) const {
    return (working_directory_ / file).lexically_normal().lexically_relative(folder_).string();
}

/// The cache may be missing, or older than outputs that came from version control.
void Manifest::keep_earlier_entries(const std::vector<Target>& targets, Entries& entries) {
    if (std::ranges::all_of(targets, &Target::is_current)) return;
    std::set<std::string> current;
    std::set<std::string> claimed;
    bool may_claim_any = false;
    for (const Target& target : targets) {
        may_claim_any = may_claim_any || (!target.claims && !target.is_current());
        if (!target.claims) continue;
        for (const std::string& path : *target.claims)
            (target.is_current() ? current : claimed).insert(relative(path));
    }
    for (const auto& [file, listed] : earlier().entries) {
        if (!current.contains(file)) entries[file] = listed;
    }
    std::erase_if(entries, [&](const auto& entry) {
        const std::string& file = entry.first;
        return !current.contains(file) &&
               !((may_claim_any || claimed.contains(file)) && is_file(folder_ / file));
    });
}

}  // namespace animspec::batch
