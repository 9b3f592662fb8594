#pragma once

#include <array>
#include <string>
#include <vector>

#include "anim/track.hpp"
#include "body/mannequin.hpp"

namespace animspec {

/// The base colour image of one surface.
struct SurfaceTexture {
    std::size_t surface = 0;
    std::size_t image = 0;
    std::vector<std::array<float, 2>> uvs;  ///< One for each vertex, from the image's top left.
};

struct EncodedImage {
    std::string mime_type;
    std::string bytes;
};

/// What a file of another format holds, in metres with Y up.
struct Asset {
    /// It has one root and no empty surface. Its `forward` is not used: the anatomy tells that.
    Mannequin body;
    std::vector<EncodedImage> images;
    std::vector<SurfaceTexture> textures;
    std::vector<Animation> clips;
};

}  // namespace animspec
