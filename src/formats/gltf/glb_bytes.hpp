#pragma once

#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace animspec::gltf {

/// A file in pieces, most of which still lie in the rig's own bytes. Writing them in turn spares a copy.
class GlbBytes {
public:
    GlbBytes() = default;
    GlbBytes(GlbBytes&&) = default;
    GlbBytes& operator=(GlbBytes&&) = default;

    const std::vector<std::string_view>& pieces() const { return pieces_; }
    std::string joined() const;

    /// Keeps `bytes` for as long as this lives, for a later `append`.
    std::string_view keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }

    /// Keeps whatever holds the other pieces.
    void keep_alive(std::shared_ptr<const void> owner) { owner_ = std::move(owner); }

    void append(std::string_view piece) { pieces_.push_back(piece); }

private:
    std::vector<std::string_view> pieces_;
    std::list<std::string> kept_;
    std::shared_ptr<const void> owner_;
};

}  // namespace animspec::gltf
