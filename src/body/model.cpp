#include "body/model.hpp"

namespace animspec {

std::vector<Vec3> Model::carried_vertices(BoneIndex bone) const {
    constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();
    if (!own_vertices || bone == kNoBone) return {};
    std::vector<Vec3> points = own_vertices(bone, kAll);
    for (const BoneIndex child : skeleton.children(bone)) {
        if (!skeleton[child].has_mesh || skeleton[child].is_joint) continue;
        const std::vector<Vec3> rigid = own_vertices(child, kAll);
        points.insert(points.end(), rigid.begin(), rigid.end());
    }
    return points;
}

}  // namespace animspec
