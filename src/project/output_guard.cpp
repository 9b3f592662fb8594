#include "project/output_guard.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace animspec {

bool holds_data(const Path& path) {
    std::error_code no_file;
    return std::filesystem::file_size(path, no_file) > 0 && !no_file;
}

bool is_foreign(const Path& path, OutputKind kind) {
    return holds_data(path) && !kind(path);
}

Failure foreign_file_failure(const Path& path, const std::string& meant) {
    return {Code::WriteFailed,
            in_quotes(path.string()) + " is not marked as an output of animspec, so it is left as it is",
            meant + "; or, to replace it, pass --overwrite"};
}

Failure input_file_failure(const Path& path, const std::string& meant) {
    return {Code::WriteFailed, in_quotes(path.string()) + " is both read and written here", meant};
}

OutputGuard::OutputGuard(const CompileOptions& options, const std::vector<FileRead>& inputs)
    : overwrite_(options.overwrite), inputs_(inputs) {
    if (options.limits.exec == script::Limits::Exec::Never)
        untrusted_folders_ = checkout_folders(inputs.empty() ? Path() : inputs.front().path);
}

void OutputGuard::check(const Path& path, OutputKind kind, const std::string& meant) {
    check_links(path);
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored)) return;  // A device takes any number of outputs.
    const auto is_this = [&path](const FileRead& file) {
        return file.digest && is_same_file(file.path, path);
    };
    if (is_file(path) && std::ranges::any_of(inputs_, is_this)) throw input_file_failure(path, meant);
    if (std::ranges::any_of(checked_,
                            [&path](const Path& other) { return real_path(other) == real_path(path); }))
        throw Failure(Code::WriteFailed, "two outputs would be written to " + in_quotes(path.string()),
                      meant);
    checked_.push_back(path);
    if (!overwrite_ && is_foreign(path, kind)) throw foreign_file_failure(path, meant);
}

void OutputGuard::check_links(const Path& path) const {
    const std::optional<Path> place = stray_link_on(path, untrusted_folders_);
    if (!place) return;
    throw Failure(Code::WriteFailed,
                  in_quotes(path.string()) + " leads through a link to " + in_quotes(place->string()),
                  "under --no-exec no link may lead an output out of the project or the working directory: "
                  "name the place itself");
}

}  // namespace animspec
