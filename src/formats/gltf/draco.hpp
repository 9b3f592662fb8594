// Meshes that Draco has compressed.
#pragma once

#include <memory>
#include <string>

#include "formats/gltf/draco/plugin.hpp"
#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// Tells each accessor of a Draco primitive where its numbers are, unless it has a plain copy of them.
void link_draco_accessors(File& file, const Item& primitive);

/// One primitive, decoded. Whatever goes wrong is thrown as `Undecodable`.
class DracoMesh {
public:
    DracoMesh(const File& file, int view);

    /// Packed rows of the accessor's type. Exporters do not all state the count that their encoder came to.
    std::string rows_of(const Accessor& accessor) const;

private:
    int view_;
    std::shared_ptr<DracoPlugin::Mesh> mesh_;
};

/// A self-contained GLB with plain meshes in place of Draco's, for a player that has no decoder.
std::string without_draco(const File& glb);

}  // namespace animspec::gltf
