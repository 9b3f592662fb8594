#pragma once

#include <string_view>

namespace animspec::preview {

/// A picture holds this near its start: a PNG as its "Software", and a GIF as a comment.
constexpr std::string_view kPictureSignature = "animspec preview";

}  // namespace animspec::preview
