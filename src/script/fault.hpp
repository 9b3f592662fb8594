#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "script/task.hpp"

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

void each_field(auto& archive, SameAs<Site> auto& site) {
    archive(site.file, site.line, site.begin, site.end, site.in_bytes);
}

void each_field(auto& archive, SameAs<Fault> auto& fault) {
    archive(fault.code, fault.message, fault.help, fault.site, fault.global, fault.callers);
}

/// The name under which Python knows a spec.
Path python_path_of(const Source& source);

/// False for the standard library and for code that has no file.
bool is_users_file(std::string_view file);

/// One of the paths that the build recorded for Python. A relative one is from the program's folder.
std::string python_place(const char* recorded);

/// The user's frames, innermost first, in a traceback that Python's `faulthandler` wrote.
std::vector<Site> frames_in_dump(std::string_view dump);

/// The first frame becomes the site, and the others its callers, each line once.
void place_in_frames(Fault& fault, const std::vector<Site>& frames);

/// What a worker sends: the spec's variables, or else None and a fault.
using Answer = std::pair<Value, std::optional<Fault>>;

inline std::string encode_fault(const Fault& fault) {
    return encode_message(Answer({}, fault));
}

/// With the file, line, column and text of the fault's place.
Diagnostic diagnose(const Fault& fault, const Source& source);

}  // namespace animspec::script
