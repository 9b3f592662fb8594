#include <gif_lib.h>

#include <array>
#include <cmath>

#include "base/diagnostic.hpp"
#include "base/lists.hpp"
#include "preview/picture/image.hpp"

namespace animspec::preview {
namespace {

constexpr int kPaletteSize = 256;
constexpr std::size_t kColourBins = 1U << 18U;

using Levels = std::array<int, 3>;

/// Six bits of each channel.
std::size_t bin_of(const std::uint8_t* pixel) {
    return (pixel[0] / 4 * 64 + pixel[1] / 4) * 64 + pixel[2] / 4;
}

int colour_distance(const Levels& a, const Levels& b) {
    const Levels gap{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return 3 * gap[0] * gap[0] + 4 * gap[1] * gap[1] + 2 * gap[2] * gap[2];
}

struct Shade {
    Levels levels{};
    double weight = 0;
    double distance = 1e9;  ///< To the palette so far.
};

std::vector<Shade> shades_in(const std::vector<Image>& images) {
    std::vector<std::array<std::uint64_t, 4>> sums(kColourBins);
    for (const Image& image : images) {
        for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
            auto& sum = sums[bin_of(&image.bytes[at])];
            for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] += image.bytes[at + channel];
            ++sum[3];
        }
    }
    std::vector<Shade> shades;
    for (const auto& sum : sums) {
        if (sum[3] == 0) continue;
        const auto mean = [&sum](int channel) { return static_cast<int>(sum[channel] / sum[3]); };
        shades.push_back({{mean(0), mean(1), mean(2)}, std::sqrt(static_cast<double>(sum[3]))});
    }
    return shades;
}

/// Takes the shade that is served worst, over and over. Flat areas stay exact and small marks keep their
/// hue, so nothing needs dithering, which would shimmer.
std::vector<Levels> choose_palette(std::vector<Shade> shades) {
    std::vector<Levels> palette;
    while (palette.size() < kPaletteSize) {
        const auto need = [](const Shade& shade) { return shade.weight * shade.distance; };
        palette.push_back(std::ranges::max_element(shades, {}, need)->levels);
        for (Shade& shade : shades)
            shade.distance = std::min<double>(shade.distance, colour_distance(shade.levels, palette.back()));
    }
    return palette;
}

std::vector<GifByteType> in_palette(const Image& image, const std::vector<Levels>& palette) {
    std::vector<std::int16_t> nearest(kColourBins, -1);
    std::vector<GifByteType> indices(image.bytes.size() / 4);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint8_t* pixel = &image.bytes[4 * i];
        std::int16_t& index = nearest[bin_of(pixel)];
        if (index < 0) {
            // The middle of the bin, so that a colour maps the same way in every frame.
            const Levels levels{pixel[0] / 4 * 4 + 2, pixel[1] / 4 * 4 + 2, pixel[2] / 4 * 4 + 2};
            const auto distance = [&levels](const Levels& other) { return colour_distance(other, levels); };
            index =
                static_cast<std::int16_t>(std::ranges::min_element(palette, {}, distance) - palette.begin());
        }
        indices[i] = static_cast<GifByteType>(index);
    }
    return indices;
}

void check_gif(int status) {
    if (status != GIF_OK) throw Failure(Code::WriteFailed, "the GIF could not be encoded");
}

int append_gif_bytes(GifFileType* gif, const GifByteType* data, int size) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
    return size;
}

void start_gif(GifFileType* gif, int width, int height, const std::vector<Levels>& palette) {
    auto colours = collect<GifColorType>(palette, [](const Levels& levels) {
        return GifColorType{static_cast<GifByteType>(levels[0]), static_cast<GifByteType>(levels[1]),
                            static_cast<GifByteType>(levels[2])};
    });
    const ColorMapObject map{kPaletteSize, 8, false, colours.data()};
    EGifSetGifVersion(gif, true);
    check_gif(EGifPutScreenDesc(gif, width, height, 8, 0, &map));
    constexpr std::array<GifByteType, 3> kRepeatForEver{1, 0, 0};
    check_gif(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    check_gif(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
    check_gif(EGifPutExtensionBlock(gif, 3, kRepeatForEver.data()));
    check_gif(EGifPutExtensionTrailer(gif));
    check_gif(EGifPutComment(gif, std::string(kPictureSignature).c_str()));
}

void add_gif_frame(GifFileType* gif, std::vector<GifByteType>& indices, int delay_cs) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay_cs, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check_gif(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, block.data()));
    check_gif(EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, nullptr));
    check_gif(EGifPutLine(gif, indices.data(), gif->SWidth * gif->SHeight));
}

}  // namespace

std::string encode_gif(const std::vector<int>& delays_cs, const std::function<Image(std::size_t)>& draw) {
    const std::size_t count = delays_cs.size();
    std::vector<Image> samples(std::min<std::size_t>(count, 6));
    in_parallel(samples.size(), [&](std::size_t i) { samples[i] = draw(i * count / samples.size()); });
    const std::vector<Levels> palette = choose_palette(shades_in(samples));

    std::vector<std::vector<GifByteType>> frames(count);
    in_parallel(count, [&](std::size_t i) { frames[i] = in_palette(draw(i), palette); });
    std::string bytes;
    const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append_gif_bytes, nullptr));
    check_gif(gif ? GIF_OK : GIF_ERROR);
    start_gif(gif.get(), samples.front().width, samples.front().height, palette);
    for (std::size_t i = 0; i < count; ++i) add_gif_frame(gif.get(), frames[i], delays_cs[i]);
    check_gif(EGifCloseFile(gif.release(), nullptr));
    return bytes;
}

}  // namespace animspec::preview
