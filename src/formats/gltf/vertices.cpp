#include "formats/gltf/vertices.hpp"

namespace animspec::gltf {

bool holds_data(const Accessor& accessor) {
    return accessor.rows.view != kAbsent || accessor.draco.view != kAbsent ||
           accessor.sparse_values.count > 0;
}

std::vector<InfluenceRows> view_influences(const File& file, AccessorReader& reader, const Item& attributes,
                                           std::size_t vertex_count) {
    std::vector<InfluenceRows> sets;
    for (std::string number = "0"; attributes.has("JOINTS_" + number); number = std::to_string(sets.size())) {
        sets.push_back(
            {reader.view<std::uint32_t>(attributes.index("JOINTS_" + number, file.accessors.size()), 4),
             reader.view<float>(attributes.index("WEIGHTS_" + number, file.accessors.size()), 4)});
        if (sets.back().joints.size() != vertex_count || sets.back().weights.size() != vertex_count)
            attributes.reject("the attributes differ in length");
    }
    return sets;
}

std::vector<SurfaceBind> read_binds(AccessorReader& reader, const NodeTree& tree, const Skin& skin) {
    const std::vector<float> matrices =
        skin.inverse_binds == kAbsent ? std::vector<float>() : reader.floats(skin.inverse_binds, 16);
    std::vector<SurfaceBind> binds(skin.joints.size());
    for (std::size_t joint = 0; joint < binds.size(); ++joint) {
        binds[joint].bone = tree.nodes[skin.joints[joint]].bone;
        if (matrices.empty()) continue;
        const Eigen::Matrix4d inverse = Eigen::Matrix4f(&matrices[16 * joint]).cast<double>();
        binds[joint].linear = inverse.topLeftCorner<3, 3>();
        binds[joint].offset = inverse.topRightCorner<3, 1>();
    }
    return binds;
}

}  // namespace animspec::gltf
