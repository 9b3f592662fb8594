#pragma once

#include <pybind11/pytypes.h>

#include <string>

namespace animspec::script {

/// `str(object)` as valid UTF-8.
std::string to_text(pybind11::handle object);

/// The message that holds a spec's variables, or the fault if they are too deep or too many. This may
/// run the spec's own code, such as a generator, and so throw its exceptions.
std::string encode_globals(const pybind11::dict& globals);

}  // namespace animspec::script
