// The one file that sees stb. It is compiled in, so that no command loads another shared library.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "preview/picture/image.hpp"

#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_WRITE_NO_STDIO
#define STBI_MAX_DIMENSIONS 8192
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_easy_font.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

namespace animspec::preview {
namespace {

constexpr int kFontScale = 2;

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return big_endian(data.size()) + body + big_endian(checksum);
}

/// The font has only ASCII.
std::string in_font(std::string_view text) {
    constexpr std::size_t kLongest = 400;
    std::string ascii;
    while (!text.empty() && ascii.size() < kLongest) {
        ascii += text.front() >= ' ' && text.front() <= '~' ? text.front() : '?';
        text.remove_prefix(std::max<std::size_t>(utf8_character_length(text), 1));
    }
    return ascii;
}

}  // namespace

Image decode_image(std::string_view encoded) {
    if (encoded.empty() || encoded.size() > std::numeric_limits<int>::max()) return {};
    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(encoded.data()),
                              static_cast<int>(encoded.size()), &image.width, &image.height, nullptr, 4),
        stbi_image_free);
    if (!pixels) return {};
    image.bytes.assign(pixels.get(), pixels.get() + image.offset(0, image.height));
    return image;
}

std::string encode_png(const Image& image) {
    std::vector<std::uint8_t> opaque(image.bytes.size() / 4 * 3);
    for (std::size_t pixel = 0; pixel < opaque.size() / 3; ++pixel)
        std::copy_n(&image.bytes[4 * pixel], 3, &opaque[3 * pixel]);
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &png, image.width, image.height, 3, opaque.data(), 0) == 0)
        throw Failure(Code::WriteFailed, "there is not enough memory to encode the PNG");
    constexpr std::size_t kPastHeaderChunk = 33;
    return png.insert(kPastHeaderChunk,
                      png_chunk("tEXt", std::string("Software").append(1, '\0').append(kPictureSignature)));
}

int text_width(std::string_view text) {
    return kFontScale * stb_easy_font_width(in_font(text).data());
}

int draw_text(Image& image, int left, int top, std::string_view text, const Colour& colour, int room) {
    std::string shown = in_font(text);
    if (text_width(shown) > room) {
        while (!shown.empty() && text_width(shown) + text_width("..") > room) shown.pop_back();
        if (!shown.empty()) shown += "..";
    }
    // A stroke is a rectangle, given as four corners of x, y, z and a colour.
    using Stroke = std::array<float, 16>;
    constexpr std::size_t kMostStrokesInLetter = 16;
    std::vector<Stroke> strokes(kMostStrokesInLetter * shown.size());
    strokes.resize(stb_easy_font_print(0, 0, shown.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof(Stroke))));
    const auto pixels = [](float length) { return kFontScale * static_cast<int>(length); };
    for (const Stroke& stroke : strokes) {
        image.fill(left + pixels(stroke[0]), top + pixels(stroke[1]), pixels(stroke[8] - stroke[0]),
                   pixels(stroke[9] - stroke[1]), colour);
    }
    return text_width(shown);
}

}  // namespace animspec::preview
