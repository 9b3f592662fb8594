// Which files a model may bring into an output. The model may be a stranger's, and name any file.
#pragma once

#include <string_view>

#include "platform/paths.hpp"

namespace animspec {

/// Whether `file` is in the model's folder or below it, once links are followed.
bool lies_with_model(const Path& file, const Path& model);

/// An image may also be elsewhere in the model's project, or in the working directory. Throws an
/// `invalid-rig` `Failure` for any other place.
void check_image_place(const Path& image, const Path& model);

/// Such as "image/png", by the first bytes. Empty for what is no image.
std::string_view image_type_of(std::string_view bytes);

}  // namespace animspec
