// Descriptions of the spec format, made from the decoder's field tables.
#pragma once

#include <string>

#include "base/codec.hpp"

namespace animspec {

/// The JSON Schema (2020-12) of a clip whose dict has this shape, with or without its wrapper.
Value json_schema(const Shape& clip);

/// A Markdown page with a table of keys for each record that `clip` leads to.
std::string key_reference(const Shape& clip);

}  // namespace animspec
