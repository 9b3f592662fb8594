#pragma once

#include "formats/fbx/motion/euler.hpp"
#include "formats/fbx/motion/stack.hpp"

namespace animspec::fbx {

/// What the value of something depends on.
struct Inputs {
    std::vector<const Curve*> changing;
    std::size_t count = 0;  ///< With those that stay as they are, as a measure of the work.
};

/// One property of an object as a take plays it, through all its layers. A single number is its X.
class PlayedProperty {
public:
    /// `stack` must outlive it.
    PlayedProperty(const Graph& graph, const Stack& stack, const Object& object, std::string_view name,
                   const Vec3& fallback);

    Vec3 at(double tick) const;
    void add_inputs(Inputs& inputs) const;

private:
    struct Layered {
        const Layer* layer = nullptr;
        Vec3 still;  ///< For the parts that have no curve.
        std::array<std::optional<Curve>, 3> curves;
    };

    Vec3 blended(const Layer& layer, const Vec3& below, const Vec3& own, double weight) const;

    Vec3 saved_;
    std::vector<Layered> layers_;
    std::optional<AxisOrder> rotation_order_;  ///< If it is a model's rotation.
    bool is_scale_;
};

}  // namespace animspec::fbx
