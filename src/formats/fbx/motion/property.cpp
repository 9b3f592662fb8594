#include "formats/fbx/motion/property.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::fbx {
namespace {

constexpr std::array<std::string_view, 3> kPartNames{"d|X", "d|Y", "d|Z"};

/// A share of a scale, such that two halves multiply to the whole. A mirroring stays one.
Vec3 share_of_scale(const Vec3& scale, double share) {
    if (share == 0) return Vec3::Ones();
    return scale.unaryExpr(
        [share](double part) { return std::copysign(std::pow(std::abs(part), share), part); });
}

}  // namespace

PlayedProperty::PlayedProperty(const Graph& graph, const Stack& stack, const Object& object,
                               std::string_view name, const Vec3& fallback)
    : saved_(object.properties.vector(name, fallback)), is_scale_(name == "Lcl Scaling") {
    graph.budget().spend(10, "takes");
    const auto drivers = stack.drivers.find({&object, name});
    if (drivers == stack.drivers.end()) return;
    if (name == "Lcl Rotation") rotation_order_ = rotation_order_of(object.properties);
    const std::string only_part = std::string("d|").append(name);
    for (const Driver& driver : drivers->second) {
        graph.budget().spend(50, "takes");
        const Layer& layer = stack.layers[driver.layer];
        const Vec3 no_change = Vec3::Constant(is_scale_ && layer.multiplies_scales ? 1 : 0);
        Layered& layered =
            layers_.emplace_back(Layered{&layer, layer.blend == Layer::Blend::Add ? no_change : saved_});
        const Properties& stills = driver.curve_node->properties;
        layered.still.x() = stills.number(only_part, layered.still.x());
        for (int part = 0; part < 3; ++part)
            layered.still[part] = stills.number(kPartNames[part], layered.still[part]);
        for (const Link& curve : graph.sources(*driver.curve_node, "AnimationCurve")) {
            const std::size_t part = curve.property == kPartNames[2]   ? 2
                                     : curve.property == kPartNames[1] ? 1
                                                                       : 0;
            if (!layered.curves[part])
                layered.curves[part] = read_curve(graph, *curve.object, stack.ticks_per_second);
        }
    }
}

Vec3 PlayedProperty::at(double tick) const {
    Vec3 value = saved_;
    for (const auto& [layer, still, curves] : layers_) {
        Vec3 own = still;
        for (int part = 0; part < 3; ++part) {
            if (curves[part]) own[part] = curves[part]->at(tick);
        }
        const double percent = layer->weight_curve ? layer->weight_curve->at(tick) : layer->weight_percent;
        value = blended(*layer, value, own, std::clamp(percent / 100, 0.0, 1.0));
    }
    return value;
}

Vec3 PlayedProperty::blended(const Layer& layer, const Vec3& below, const Vec3& own, double weight) const {
    if (layer.blend == Layer::Blend::Replace) return own;
    const bool adds = layer.blend == Layer::Blend::Add;
    if (rotation_order_ && layer.composes_rotations) {
        const Quat lower = from_euler(below, *rotation_order_);
        const Quat upper = from_euler(own, *rotation_order_);
        return to_euler(slerp(lower, adds ? lower * upper : upper, weight), *rotation_order_);
    }
    const double kept = adds ? 1 : 1 - weight;
    if (is_scale_ && layer.multiplies_scales)
        return share_of_scale(below, kept).cwiseProduct(share_of_scale(own, weight));
    return kept * below + weight * own;
}

void PlayedProperty::add_inputs(Inputs& inputs) const {
    const auto add = [&inputs](const std::optional<Curve>& curve) {
        if (curve && !curve->is_flat()) inputs.changing.push_back(&*curve);
    };
    inputs.count += 1 + layers_.size();
    for (const Layered& layered : layers_) {
        add(layered.layer->weight_curve);
        for (const std::optional<Curve>& curve : layered.curves) add(curve);
    }
}

}  // namespace animspec::fbx
