#pragma once

#include <vector>

#include "formats/gltf/vertices.hpp"

namespace animspec::gltf {

/// Which vertices follow each bone most. Only a few bones are ever asked about, so a vertex is not placed
/// until then. A malformed mesh is left out, unless it is `Undecodable`.
class CarriedVertices {
public:
    /// Both must outlive it.
    CarriedVertices(const File& file, const NodeTree& tree);

    /// World positions at rest, of an even sample if there are more than `most`.
    std::vector<Vec3> of(BoneIndex bone, std::size_t most) const;

private:
    struct Primitive {
        const Node* node = nullptr;
        RowView<float> positions;
        std::vector<InfluenceRows> influences;  ///< None if it is not skinned.
    };

    struct Vertex {
        std::uint32_t primitive = 0;
        std::uint32_t row = 0;
    };

    void add_mesh(const File& file, const Node& node, const Item& mesh);
    void bind_skin(int skin);
    void sort_skinned(std::uint32_t index);
    void sort_rigid(std::uint32_t index);
    Vec3 place(const Vertex& vertex) const;

    const NodeTree* tree_;
    AccessorReader reader_;
    std::vector<Primitive> primitives_;
    std::vector<WorldPose> binds_;  ///< For each skin and joint, from the mesh's space to the world at rest.
    std::vector<std::vector<Vertex>> by_bone_;
};

}  // namespace animspec::gltf
