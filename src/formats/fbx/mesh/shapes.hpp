// Blend shapes. A channel is one slider, which may pass through several shapes. Each shape becomes a morph
// target.
#pragma once

#include "anim/track.hpp"
#include "formats/fbx/scene.hpp"

namespace animspec::fbx {

constexpr std::string_view kSliderProperty = "DeformPercent";

struct Slider {
    struct Stop {
        const Object* shape = nullptr;
        double percent = 100;  ///< Where the shape shows in full.
    };

    const Object* channel = nullptr;
    std::string name;
    double saved_percent = 0;
    std::vector<Stop> stops;  ///< Rising, and not empty.

    /// The last stop has the slider's name. One on the way there is such as "smile@50".
    std::string name_of(std::size_t stop) const;

    /// For each stop.
    std::vector<float> weights_at(double percent) const;
};

std::vector<Slider> read_sliders(const Graph& graph, const Object& mesh);

/// How far the shape moves each of the mesh's points.
std::vector<Vec3> read_offsets(const Graph& graph, const Object& shape, std::size_t point_count);

/// A track for each target of one mesh, numbered from `first_morph`. None if the take leaves them all at
/// rest.
std::vector<MorphTrack> bake_sliders(const Scene& scene, const Stack& stack,
                                     const std::vector<Slider>& sliders, int first_morph);

}  // namespace animspec::fbx
