#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/compile.hpp"
#include "preview/subject.hpp"

namespace animspec {

struct PreparedPreview {
    Diagnostics diagnostics;
    std::optional<preview::Subject> subject;  ///< Unset if the spec or file failed.
    std::optional<gltf::Document> document;   ///< The subject's GLB, read back.
    std::vector<FileRead> files_read;
};

/// Which of a file's clips the motion rules judge. A picture shows one, and the player any.
enum class Judged { ChosenClip, EveryClip };

/// From a spec, or from any glTF file. `clip` names the clip to show first. Every mistake ends up in the
/// result.
PreparedPreview prepare_preview(const Path& path, const CompileOptions& options,
                                const std::optional<std::string>& clip, Judged judged = Judged::ChosenClip);

/// Whether a file is a sheet, a GIF or a player that animspec wrote.
bool is_own_preview(const Path& path);

}  // namespace animspec
