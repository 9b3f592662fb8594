// Images, and their file formats.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/parallel.hpp"

namespace animspec::preview {

/// In sRGB, from 0 to 1.
struct Colour {
    float r = 0;
    float g = 0;
    float b = 0;
};

constexpr Colour hex_colour(unsigned rgb) {
    return {static_cast<float>(rgb >> 16U) / 255, static_cast<float>((rgb >> 8U) & 255U) / 255,
            static_cast<float>(rgb & 255U) / 255};
}

constexpr Colour mix(const Colour& from, const Colour& to, float t) {
    return {from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t, from.b + (to.b - from.b) * t};
}

/// Rows of 8-bit red, green, blue and alpha, from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;

    std::size_t offset(int x, int y) const { return 4 * (static_cast<std::size_t>(y) * width + x); }
    void set(int x, int y, const Colour& colour);

    // These leave out whatever falls outside the image, but `paste` takes no negative place.
    void fill(int left, int top, int columns, int rows, const Colour& colour);
    void paste(const Image& other, int left, int top);
};

Image blank_image(int width, int height, const Colour& colour);

/// From a PNG or a JPEG. Empty for anything else.
Image decode_image(std::string_view encoded);

std::string encode_png(const Image& image);

/// A GIF that repeats. `draw` gives each frame, all of one size, and is called from several threads.
std::string encode_gif(const std::vector<int>& delays_cs, const std::function<Image(std::size_t)>& draw);

constexpr int kTextHeight = 20;
int text_width(std::string_view text);

/// One line, cut short to fit `room` pixels. Returns its width.
int draw_text(Image& image, int left, int top, std::string_view text, const Colour& colour, int room);

/// A picture holds this near its start: a PNG as its "Software", and a GIF as a comment.
constexpr std::string_view kPictureSignature = "animspec preview";

/// `for_each_index` on the few threads that a picture is worth.
inline void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr unsigned kMostThreads = 4;
    for_each_index(count, std::min(usable_cores(), kMostThreads), work);
}

}  // namespace animspec::preview
