#pragma once

#include "body/mannequin.hpp"
#include "formats/fbx/scene.hpp"

namespace animspec::fbx {

/// Places the points of a mesh: a skinned one's in the world at rest, and any other's in its node.
class Skinning {
public:
    /// `carrier` is the joint's node that points without a weight follow.
    Skinning(const Scene& scene, int node, const Object& mesh, std::size_t point_count, int carrier);

    bool is_skinned() const { return !pulls_.empty(); }
    bool mirrors() const { return binds_.front().placing.linear().determinant() < 0; }

    /// To metres with Y up.
    Affine placing_of(std::size_t point) const;

    /// The vertex's `bones` become nodes.
    void set_weights(std::size_t point, SkinnedVertex& vertex) const;

private:
    struct Bind {
        int node = 0;
        Affine placing;
    };

    struct Pull {
        float weight = 0;
        std::uint32_t bind = 0;
    };

    void add_cluster(const Graph& graph, const Record& cluster, std::uint32_t bind);

    std::vector<Bind> binds_;
    std::vector<std::array<Pull, 4>> pulls_;  ///< For each point its strongest, which sum to 1.
};

}  // namespace animspec::fbx
