#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "script/source.hpp"

namespace animspec::script {

/// A place in a file, as Python tells it.
struct Site {
    std::string file;  ///< Absolute.
    int line = 0;
    int begin = -1;         ///< From the line's start, counting from 0. Negative for the whole line.
    int end = -1;           ///< Negative for the rest of the line.
    bool in_bytes = false;  ///< Tracebacks count bytes, and syntax errors characters.
};

/// Why a spec gave no result.
struct Fault {
    Code code = Code::PythonError;
    std::string message;
    std::string help;
    Site site;
    std::string global;         ///< The variable to point at when there is no site.
    std::vector<Site> callers;  ///< The user's calls that led to `site`, innermost first.
};

/// The name under which Python knows a spec.
Path python_path_of(const Source& source);

/// False for the standard library and for code that has no file.
bool is_users_file(std::string_view file);

/// The user's frames, innermost first, in a traceback that Python's `faulthandler` wrote.
std::vector<Site> frames_in_dump(std::string_view dump);

/// The first frame becomes the site, and the others its callers, each line once.
void place_in_frames(Fault& fault, const std::vector<Site>& frames);

std::string encode_fault(const Fault& fault);
std::optional<Fault> decode_fault(const Value& value);

/// With the file, line, column and text of the fault's place.
Diagnostic diagnose(const Fault& fault, const Source& source);

}  // namespace animspec::script
