#pragma once

#include <string_view>

namespace animspec::preview {

/// The page with its style and scripts, and no subject. BuildPage.cmake writes the definition.
std::string_view page_template();

}  // namespace animspec::preview
