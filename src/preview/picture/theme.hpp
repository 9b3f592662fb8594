#pragma once

#include "preview/picture/image.hpp"

namespace animspec::preview::theme {

constexpr Colour kPaper = hex_colour(0xffffff);
constexpr Colour kInk = hex_colour(0x2b3240);
constexpr Colour kFaintInk = hex_colour(0x6e7889);
constexpr Colour kSky = hex_colour(0xeef1f6);
constexpr Colour kFloor = hex_colour(0xdadfe8);
constexpr Colour kGridLine = hex_colour(0xa9b2c2);
constexpr Colour kShadow = hex_colour(0x39425a);
constexpr Colour kLeft = hex_colour(0x1f7ae0);
constexpr Colour kRight = hex_colour(0xe8891c);
constexpr Colour kCentre = hex_colour(0x8a93a8);
constexpr Colour kHeld = hex_colour(0x2fa866);
constexpr Colour kYielding = hex_colour(0xd9cfa8);
constexpr Colour kTarget = hex_colour(0xc92bc0);
constexpr Colour kWarning = hex_colour(0xdd3c1e);

}  // namespace animspec::preview::theme
