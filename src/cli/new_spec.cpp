#include "cli/new_spec.hpp"

#include "base/text.hpp"
#include "project/output_guard.hpp"

namespace animspec::cli {

void check_is_new(const Path& path, const script::Limits& limits) {
    std::error_code ignored;
    if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored)))
        throw Failure(Code::WriteFailed, in_quotes(path.string()) + " exists already",
                      "choose another name, or remove it");
    const std::vector<FileRead> no_inputs;
    OutputGuard({.limits = limits}, no_inputs).check_links(path);
}

std::string rig_from(const std::string& rig, const Path& spec_path) {
    if (!is_file(rig) || Path(rig).is_absolute()) return rig;
    return std::filesystem::absolute(rig)
        .lexically_normal()
        .lexically_relative(std::filesystem::absolute(spec_path).lexically_normal().parent_path())
        .string();
}

}  // namespace animspec::cli
