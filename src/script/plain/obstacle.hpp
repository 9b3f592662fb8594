#pragma once

#include <cstddef>
#include <string_view>

#include "base/diagnostic.hpp"
#include "script/source.hpp"

namespace animspec::script {

/// The first thing in a file that is not plain data. It may be good Python, or a mistake.
struct Obstacle {
    enum class Kind {
        NoValue,      ///< A value should start here.
        NoSeparator,  ///< A comma, a colon, a closing bracket or the end of the line should come here.
        Unsupported,  ///< `what` names it.
        Malformed,    ///< `what` is the syntax error.
    };

    Kind kind = Kind::NoValue;
    std::size_t at = 0;  ///< In bytes from the file's start.
    std::string_view what;
};

/// The error for a file that may not be run, and that has this obstacle.
Diagnostic refusal_of(const Source& source, const Obstacle& obstacle);

}  // namespace animspec::script
