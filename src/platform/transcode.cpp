#include "platform/transcode.hpp"

#include <iconv.h>

#include <cstdint>

namespace animspec {

std::optional<Transcoded> to_utf8(std::string_view bytes, const std::string& encoding) {
    std::string text(3 * bytes.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv(converter, nullptr, nullptr, &output, &output_left);
    iconv_close(converter);
    text.resize(text.size() - output_left);
    return Transcoded{std::move(text), input_left == 0};
}

}  // namespace animspec
