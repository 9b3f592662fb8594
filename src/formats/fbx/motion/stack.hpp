// An FBX take is a stack of layers, each of which drives some properties with curves.
#pragma once

#include <map>

#include "formats/fbx/file/settings.hpp"
#include "formats/fbx/motion/curve.hpp"

namespace animspec::fbx {

struct Layer {
    enum class Blend { Add, Replace, Mix };

    Blend blend = Blend::Replace;
    bool composes_rotations = false;  ///< Or else it blends each angle on its own.
    bool multiplies_scales = false;
    double weight_percent = 100;
    std::optional<Curve> weight_curve;
};

/// What one layer does to one property.
struct Driver {
    std::size_t layer = 0;
    const Object* curve_node = nullptr;
};

/// With no layers, it shows the file as it was saved.
struct Stack {
    std::string name;
    double ticks_per_second = 1;
    double start = 0;  ///< In ticks.
    double stop = 0;
    std::vector<Layer> layers;
    /// For each object and property, lowest layer first.
    std::map<std::pair<const Object*, std::string_view>, std::vector<Driver>> drivers;

    float seconds_at(double tick) const { return static_cast<float>((tick - start) / ticks_per_second); }
};

/// The takes that have a curve.
std::vector<Stack> read_stacks(const Graph& graph, const Settings& settings);

}  // namespace animspec::fbx
