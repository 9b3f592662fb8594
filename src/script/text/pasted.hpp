// Undoes what chats, web pages and word processors do to code. Lines keep their numbers.
#pragma once

#include <string>

namespace animspec::script {

/// Blanks a Markdown fence and the prose around it. Several blocks of code have no one meaning, and stay.
void remove_fence(std::string& text);

/// Replaces typographic quotes, minus signs and spaces, outside strings and comments.
void replace_typography(std::string& text);

/// Removes an indent that all statements share.
void remove_common_indent(std::string& text);

}  // namespace animspec::script
