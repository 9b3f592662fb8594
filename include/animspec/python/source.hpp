#pragma once

#include <string>

#include "animspec/base/diagnostic.hpp"
#include "animspec/base/files.hpp"

namespace animspec::python {

/// The text of a spec, as UTF-8.
struct Source {
    Path path;
    std::string text;
};

/// Throws a `Failure` that names the file.
Source read_source(const Path& path);

/// Gives a span in `source` to each diagnostic that has no file yet, from its origin. A computed value
/// points at the nearest enclosing text. Needs no interpreter, and costs nothing when there are none.
void locate(const Source& source, Diagnostics& diagnostics);

}  // namespace animspec::python
