#pragma once

#include <string>

#include "body/asset.hpp"
#include "formats/bvh/capture.hpp"

namespace animspec::bvh {

/// One skeleton and, if there are frames, one clip. Several captures hang from a new bone called `name`.
Asset assemble(std::vector<Capture> captures, double frame_seconds, const std::string& name);

}  // namespace animspec::bvh
