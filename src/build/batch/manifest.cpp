#include "build/batch/manifest.hpp"

#include <map>

#include "animspec/base/json.hpp"

namespace animspec::batch {

std::string manifest_text(const Cache& cache, const Path& out) {
    const Path here = std::filesystem::current_path();
    const Path folder = (here / out).lexically_normal();
    std::map<std::string, const Output*> by_file;
    for (const auto& [key, record] : cache.records) {
        for (const Output& output : record.outputs)
            by_file[(here / output.path).lexically_normal().lexically_relative(folder).string()] = &output;
    }
    Value::List clips;
    for (const auto& [file, output] : by_file) {
        for (const Value& clip : output->clips) {
            Value::Dict entry{{"file", file}};
            entry.insert(entry.end(), clip.dict().begin(), clip.dict().end());
            clips.emplace_back(std::move(entry));
        }
    }
    Value::Dict manifest;
    manifest.emplace_back("clips", std::move(clips));
    return to_json(std::move(manifest), JsonLayout::Indented) + "\n";
}

}  // namespace animspec::batch
