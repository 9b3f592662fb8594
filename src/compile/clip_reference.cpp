#include "compile/clip_reference.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

bool names_file_of_clips(std::string_view name) {
    const std::string lower = to_lower(name);
    return lower.ends_with(".py") ||
           std::ranges::any_of(kModelExtensions,
                               [&lower](std::string_view extension) { return lower.ends_with(extension); });
}

/// The places where the file's name may end.
std::vector<std::size_t> file_name_ends(std::string_view text) {
    std::vector<std::size_t> ends;
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if ((end == text.size() || text[end] == '#') && names_file_of_clips(text.substr(0, end)))
            ends.push_back(end);
    }
    if (ends.empty() && !text.starts_with('#')) ends.push_back(std::min(text.find('#'), text.size()));
    return ends;
}

/// Libraries hold dozens of clips, and the user needs to see the one that was meant.
std::string all_clip_names(const std::vector<std::string>& names) {
    constexpr std::size_t kMostListed = 200;
    return "its clips are " + quoted_list(names, kMostListed);
}

}  // namespace

ClipReference find_clip_reference(const Name& written, const Path& spec_path, ReadLog& reads) {
    const std::string& text = written.value;
    std::vector<ClipReference> found;
    std::optional<Diagnostic> missing;
    for (const std::size_t end : file_name_ends(text)) {
        try {
            found.push_back(
                {find_file_of_spec({text.substr(0, end), written.origin}, "source", spec_path, reads)});
            if (end < text.size()) found.back().clip = text.substr(end + 1);
        } catch (const Failure& failure) {
            if (!missing) missing = failure.diagnostic();
        }
    }
    if (found.size() > 1) {
        throw Failure({Code::InvalidValue,
                       in_quotes(text) + " could mean the file " + in_quotes(found[0].file->string()) +
                           " or the file " + in_quotes(found[1].file->string()),
                       "rename one of them", written.origin});
    }
    if (!found.empty()) return found.front();
    if (text.starts_with('#')) return {std::nullopt, text.substr(1)};
    if (!Path(text).has_extension() && text.find('#') == std::string::npos)
        missing->help.append("; a clip of the rig itself is written ").append(in_quotes("#" + text));
    throw Failure(*missing);
}

std::size_t choose_clip(const Name& written, const ClipReference& reference,
                        const std::vector<std::string>& names) {
    const std::string holder = reference.file ? in_quotes(reference.file->filename().string()) : "the rig";
    const auto refuse = [&](const std::string& problem, const std::string& help) {
        return Failure({Code::InvalidValue, holder + problem, help, written.origin});
    };
    if (names.empty())
        throw refuse(" holds no clips", "name a spec or a file that does, as in \"library.glb#Walk\"");
    if (!reference.clip) {
        if (names.size() == 1) return 0;
        throw refuse(" holds " + count_of(names.size(), "clip") + ", and none is named here",
                     "add one, as in " + in_quotes(written.value + "#" + names.front()) + "; " +
                         all_clip_names(names));
    }
    const auto found = std::find(names.begin(), names.end(), *reference.clip);
    if (found != names.end()) return found - names.begin();
    const std::optional<std::string> near = nearest_word(*reference.clip, names);
    throw refuse(" has no clip " + in_quotes(*reference.clip),
                 (near ? "did you mean " + in_quotes(*near) + "? " : "") + all_clip_names(names));
}

}  // namespace animspec
