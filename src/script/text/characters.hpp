#pragma once

namespace animspec::script {

inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/// True for each byte of a character beyond ASCII.
inline bool is_name_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return is_digit(character) || byte == '_' || byte >= 0x80 ||
           ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
}

}  // namespace animspec::script
