#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace animspec::gltf {

using Json = nlohmann::ordered_json;

/// Throws an `invalid-rig` `Failure`. `Document` adds the file's name to `cause`.
[[noreturn]] void refuse(std::string cause, std::string help = {});

/// The same with `limit-exceeded`.
[[noreturn]] void refuse_as_too_large(std::string cause);

constexpr std::size_t kMaxJsonDepth = 200;

/// Parses with a cap on depth, so that the result can be walked by recursion.
Json parse_json(std::string_view text);

/// The value under `key`, or null if there is none or `object` is no object.
const Json& member(const Json& object, std::string_view key);

/// The text of a string, and "" for anything else.
std::string_view text_of(const Json& json);

/// `text` with any bytes that are not UTF-8 replaced, as JSON needs.
std::string as_utf8(const std::string& text);

Value to_value(const Json& json);

}  // namespace animspec::gltf
