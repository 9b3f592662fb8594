#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "platform/files.hpp"

namespace animspec {

/// A TOML file as a `Value`, with the place of each key and value. Tables are sorted by key.
struct TomlFile {
    struct Place {
        SourceSpan key;
        SourceSpan value;
    };

    Path path;
    Value value;
    std::map<std::vector<Origin::Step>, Place> places;

    SourceSpan span_of(const Origin& origin) const;
};

constexpr const char* kBackslashHelp =
    "a backslash in double quotes starts an escape: write paths with forward slashes, or in single quotes";

/// Throws a `Failure` with its place.
TomlFile read_toml(const Path& path);

}  // namespace animspec
