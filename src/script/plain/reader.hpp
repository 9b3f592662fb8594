// Reads a spec that is plain data, as docs/format.md defines it, without an interpreter. CPython remains the
// definition of the language: the reader gives what the worker would give, or else it gives up.
#pragma once

#include <string>
#include <variant>

#include "base/value.hpp"
#include "script/plain/obstacle.hpp"

namespace animspec::script {

struct PlainData {
    Value globals;               ///< As `Job::finish` gives them.
    bool repeats_a_key = false;  ///< If not, `check_source` has nothing to find.
};

std::variant<Obstacle, PlainData> read_plain_data(const std::string& text);

}  // namespace animspec::script
