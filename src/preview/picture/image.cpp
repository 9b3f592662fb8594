#include "preview/picture/image.hpp"

#include <algorithm>

namespace animspec::preview {

void Image::set(int x, int y, const Colour& colour) {
    const auto level = [](float value) {
        return static_cast<std::uint8_t>(value > 0 ? std::min(value * 256, 255.0F) : 0);
    };
    std::uint8_t* pixel = &bytes[offset(x, y)];
    pixel[0] = level(colour.r);
    pixel[1] = level(colour.g);
    pixel[2] = level(colour.b);
    pixel[3] = 255;
}

void Image::fill(int left, int top, int columns, int rows, const Colour& colour) {
    for (int y = std::max(top, 0); y < std::min(top + rows, height); ++y)
        for (int x = std::max(left, 0); x < std::min(left + columns, width); ++x) set(x, y, colour);
}

void Image::paste(const Image& other, int left, int top) {
    const int columns = std::min(other.width, width - left);
    for (int y = 0; columns > 0 && y < std::min(other.height, height - top); ++y)
        std::copy_n(&other.bytes[other.offset(0, y)], 4 * columns, &bytes[offset(left, top + y)]);
}

Image blank_image(int width, int height, const Colour& colour) {
    Image image{width, height};
    image.bytes.resize(image.offset(0, height));
    image.fill(0, 0, width, height, colour);
    return image;
}

}  // namespace animspec::preview
