// Emscripten's C++ library reads no floats with `from_chars`. Its build includes this before every source.
#pragma once

#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    // `strtod` would also take spaces, a plus sign and hexadecimal.
    string text(first, last);
    text.resize(min(text.find_first_of("xX"), text.size()));
    char* end = text.data();
    errno = 0;
    const double read = text.empty() || text[0] == '+' || isspace(static_cast<unsigned char>(text[0]))
                            ? 0
                            : strtod(text.c_str(), &end);
    if (end == text.data()) return {first, errc::invalid_argument};
    if (errno == ERANGE && (read == 0 || isinf(read)))
        return {first + (end - text.data()), errc::result_out_of_range};
    value = read;
    return {first + (end - text.data()), errc()};
}

}  // namespace std
#endif
