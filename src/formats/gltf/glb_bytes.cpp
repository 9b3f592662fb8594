#include "formats/gltf/glb_bytes.hpp"

namespace animspec::gltf {

std::string GlbBytes::joined() const {
    std::size_t size = 0;
    for (const std::string_view piece : pieces_) size += piece.size();
    std::string bytes;
    bytes.reserve(size);
    for (const std::string_view piece : pieces_) bytes += piece;
    return bytes;
}

}  // namespace animspec::gltf
