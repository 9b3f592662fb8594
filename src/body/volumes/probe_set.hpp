// Probes laid out so that four are tested at once.
#pragma once

#include "solve/hull.hpp"

namespace animspec {

class ProbeSet {
public:
    void add(const Vec3& at, double radius) {
        constexpr float kNeverInside = -1e30F;
        if (count_ % 4 == 0)
            blocks_.push_back({Four::Zero(), Four::Zero(), Four::Zero(), Four::Constant(kNeverInside)});
        for (int axis = 0; axis < 3; ++axis) blocks_.back()[axis][count_ % 4] = static_cast<float>(at[axis]);
        blocks_.back()[3][count_++ % 4] = static_cast<float>(radius);
    }

    /// Turns and then shifts the probes, and calls `visit(point, depth)` for each that is deeper than `least`
    /// in the hull. Gives a depth that none exceeds.
    template <class Visit>
    double sink_into(const Hull& hull, const Quat& turn, const Vec3& shift, double least, Visit visit) const {
        const Mat3 rotation = turn.toRotationMatrix();
        const Eigen::Matrix3f to_box = (hull.axes().transpose() * rotation).cast<float>();
        const Eigen::Vector3f offset = (hull.axes().transpose() * (shift - hull.centre())).cast<float>();
        const Eigen::Vector3f half = hull.half_size().cast<float>();
        float deepest = std::numeric_limits<float>::lowest();
        for (const auto& block : blocks_) {
            const auto inside = [&](int axis) -> Four {
                return half[axis] - (to_box(axis, 0) * block[0] + to_box(axis, 1) * block[1] +
                                     to_box(axis, 2) * block[2] + offset[axis])
                                        .abs();
            };
            Four depths = inside(0).min(inside(1)).min(inside(2)) + block[3];
            for (int i = 0; i < 4 && depths.maxCoeff() > least; ++i) {
                if (depths[i] <= least) continue;
                const Vec3 point = rotation * Vec3(block[0][i], block[1][i], block[2][i]) + shift;
                depths[i] = static_cast<float>(hull.depth(point)) + block[3][i];
                if (depths[i] > least) visit(point, depths[i]);
            }
            deepest = std::max(deepest, depths.maxCoeff());
        }
        return deepest;
    }

private:
    using Four = Eigen::Array4f;

    std::vector<std::array<Four, 4>> blocks_;  ///< x, y, z and radius.
    int count_ = 0;
};

}  // namespace animspec
