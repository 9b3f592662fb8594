#pragma once

#include <array>
#include <string>

#include "base/diagnostic.hpp"
#include "base/lines.hpp"
#include "platform/read_log.hpp"

namespace animspec::script {

/// The text of a spec, as UTF-8.
struct Source {
    Path path;
    std::string text;

    Lines lines() const { return {path, text}; }
};

/// A file's text as it is written, decoded as Python would. Throws a `Failure` that names the file.
Source read_plain_source(const Path& path);

/// The same, without what pasting adds: a Markdown fence, an indent, typographic quotes and spaces.
/// Lines keep their numbers.
Source read_source(const Path& path, ReadLog& reads);

/// The same for bytes in memory, as if they were the file at `path`.
Source source_from_bytes(std::string bytes, const Path& path);

/// Adds what only the text shows: a `duplicate-key` for each key that a dict display repeats.
/// The findings have their spans. Needs no interpreter.
void check_source(const Source& source, Diagnostics& diagnostics);

/// Gives a span in `source` to each diagnostic that has no file yet, from its origin. A computed value
/// points at the nearest enclosing text. Needs no interpreter, and costs nothing when there are none.
void locate(const Source& source, Diagnostics& diagnostics);

/// The variables whose values leave a spec. Of any other, only the name and the type do.
inline constexpr std::array<std::string_view, 4> kSpecVariables{"ANIMATION", "ANIMATIONS", "MOTION", "SPEC"};

}  // namespace animspec::script
