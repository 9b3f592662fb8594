#pragma once

#include <string>
#include <string_view>

#include "preview/subject.hpp"

namespace animspec::preview {

/// The subject as page/subject.js reads it: its notes as JSON and its GLB, each in base64, with a full stop
/// between them. So nothing that a user wrote can be taken for markup.
std::string encode_subject(const Subject& subject);

/// Given nothing, the page asks the server that it came from.
std::string page_holding(std::string_view encoded_subject);

}  // namespace animspec::preview
