#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace animspec {

struct Transcoded {
    std::string text;  ///< Up to the first byte that does not fit.
    bool is_whole = false;
};

/// `encoding` is a name of iconv's. Nothing if it knows none such.
std::optional<Transcoded> to_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace animspec
