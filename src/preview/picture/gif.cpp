#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/diagnostic.hpp"
#include "preview/picture/image.hpp"
#include "preview/picture/parallel.hpp"
#include "preview/signature.hpp"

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
        palette.push_back(std::max_element(shades.begin(), shades.end(), [](const Shade& a, const Shade& b) {
                              return a.weight * a.distance < b.weight * b.distance;
                          })->levels);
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
            const auto nearer = [&levels](const Levels& a, const Levels& b) {
                return colour_distance(a, levels) < colour_distance(b, levels);
            };
            index = static_cast<std::int16_t>(std::min_element(palette.begin(), palette.end(), nearer) -
                                              palette.begin());
        }
        indices[i] = static_cast<GifByteType>(index);
    }
    return indices;
}

class GifWriter {
public:
    GifWriter(int width, int height) : width_(width), height_(height) {
        const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
            static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
            return size;
        };
        gif_ = EGifOpen(&bytes_, append, nullptr);
        check(gif_ == nullptr ? GIF_ERROR : GIF_OK);
    }
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter() {
        if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
    }

    void start(const std::vector<Levels>& palette) {
        std::vector<GifColorType> colours;
        colours.reserve(palette.size());
        for (const Levels& levels : palette) {
            colours.push_back({static_cast<GifByteType>(levels[0]), static_cast<GifByteType>(levels[1]),
                               static_cast<GifByteType>(levels[2])});
        }
        const ColorMapObject map{kPaletteSize, 8, false, colours.data()};
        EGifSetGifVersion(gif_, true);
        check(EGifPutScreenDesc(gif_, width_, height_, 8, 0, &map));
        constexpr std::array<GifByteType, 3> kRepeatForEver{1, 0, 0};
        check(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_, 3, kRepeatForEver.data()));
        check(EGifPutExtensionTrailer(gif_));
        check(EGifPutComment(gif_, std::string(kPictureSignature).c_str()));
    }

    void add_frame(std::vector<GifByteType>& indices, int delay_cs) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay_cs, NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, 4, block.data()));
        check(EGifPutImageDesc(gif_, 0, 0, width_, height_, false, nullptr));
        check(EGifPutLine(gif_, indices.data(), width_ * height_));
    }

    std::string finish() {
        GifFileType* gif = gif_;
        gif_ = nullptr;
        check(EGifCloseFile(gif, nullptr));
        return std::move(bytes_);
    }

private:
    static void check(int status) {
        if (status != GIF_OK) throw Failure(Code::WriteFailed, "the GIF could not be encoded");
    }

    int width_;
    int height_;
    std::string bytes_;
    GifFileType* gif_ = nullptr;
};

}  // namespace

std::string encode_gif(const std::vector<int>& delays_cs, const std::function<Image(std::size_t)>& draw) {
    const std::size_t count = delays_cs.size();
    std::vector<Image> samples(std::min<std::size_t>(count, 6));
    in_parallel(samples.size(), [&](std::size_t i) { samples[i] = draw(i * count / samples.size()); });
    const std::vector<Levels> palette = choose_palette(shades_in(samples));

    std::vector<std::vector<GifByteType>> frames(count);
    in_parallel(count, [&](std::size_t i) { frames[i] = in_palette(draw(i), palette); });
    GifWriter writer(samples.front().width, samples.front().height);
    writer.start(palette);
    for (std::size_t i = 0; i < count; ++i) writer.add_frame(frames[i], delays_cs[i]);
    return writer.finish();
}

}  // namespace animspec::preview
