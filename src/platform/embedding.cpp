#include "platform/embedding.hpp"

#include <array>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

using namespace std::string_view_literals;

/// No text file starts as one of these does.
struct ImageFormat {
    std::string_view start;
    std::size_t offset;
    std::string_view mark;  ///< At `offset`.
    std::string_view type;
};

constexpr std::array<ImageFormat, 9> kImageFormats{{
    {"\x89PNG", 0, "", "image/png"},
    {"\xff\xd8\xff", 0, "", "image/jpeg"},
    {"RIFF", 8, "WEBP", "image/webp"},
    {"\xabKTX 20", 0, "", "image/ktx2"},
    {"\0"sv, 4, "ftypavi", "image/avif"},
    {"DDS ", 4, "\x7c\0\0\0"sv, "image/vnd-ms.dds"},
    {"GIF87a", 0, "", "image/gif"},
    {"GIF89a", 0, "", "image/gif"},
    {"BM", 6, "\0\0\0\0"sv, "image/bmp"},
}};

}  // namespace

bool lies_with_model(const Path& file, const Path& model) {
    return lies_in(file, full_path(model).parent_path()) || lies_in(file, real_path(model).parent_path());
}

void check_image_place(const Path& image, const Path& model) {
    if (lies_with_model(image, model) || lies_in(image, ".")) return;
    if (const auto root = project_root_above(model.parent_path()); root && lies_in(image, *root)) return;
    throw Failure(
        Code::InvalidRig,
        "its image " + in_quotes(image.string()) +
            " lies outside its folder, its project and the working directory, once links are followed",
        "copy the image into one of those, or export the rig with its textures embedded");
}

std::string_view image_type_of(std::string_view bytes) {
    for (const ImageFormat& format : kImageFormats) {
        if (bytes.starts_with(format.start) && bytes.size() > format.offset &&
            bytes.substr(format.offset).starts_with(format.mark))
            return format.type;
    }
    return {};
}

}  // namespace animspec
