// The meaning of "lib.glb#Walk" and the like.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/rig_file.hpp"

namespace animspec {

struct ClipReference {
    std::optional<Path> file;  ///< It exists. Unset for the rig that is being animated.
    std::optional<std::string> clip;
};

/// Both the file's name and the clip's may hold a "#". Throws a `Failure` unless exactly one way to
/// split `written` names a file that exists.
ClipReference find_clip_reference(const Name& written, const Path& spec_path, ReadLog& reads);

/// Which of a file's clips is meant. Throws a `Failure` that lists `names`.
std::size_t choose_clip(const Name& written, const ClipReference& reference,
                        const std::vector<std::string>& names);

}  // namespace animspec
