// Version 1 of meshopt's attribute stream and its colour filter, which the library of many systems predates.
// Both are defined in the appendices of KHR_meshopt_compression.
#pragma once

#include <string>
#include <string_view>

namespace animspec::gltf {

/// Fills `rows`, whose size is a multiple of `stride`, from a stream of version 1. False if it is damaged.
bool decode_attributes_v1(std::string_view stream, std::size_t stride, std::string& rows);

/// From luma, two chromas and alpha to RGBA, in rows of 4 or 8 bytes.
void unfilter_colours(std::string& rows, std::size_t stride);

}  // namespace animspec::gltf
