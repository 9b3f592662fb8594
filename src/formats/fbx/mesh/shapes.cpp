#include "formats/fbx/mesh/shapes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/fbx/motion/timeline.hpp"

namespace animspec::fbx {
namespace {

Slider read_slider(const Graph& graph, const Object& deformer, const Object& channel) {
    Slider slider{&channel, channel.name,
                  channel.properties.number(kSliderProperty, channel.record[kSliderProperty].number(0, 0))};
    // Maya calls it "blendShape1.smile", and other files of the character call it "smile".
    if (slider.name.starts_with(deformer.name + ".")) slider.name.erase(0, deformer.name.size() + 1);

    const std::vector<double> percents = graph.numbers(channel.record["FullWeights"]);
    const std::vector<Link> shapes = graph.sources(channel, "Geometry", "Shape");
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        // Blender fills the list with a number for each vertex.
        const bool is_stated =
            percents.size() == shapes.size() && std::abs(percents[i]) > 1e-6 && std::abs(percents[i]) < 1e6;
        const double even = 100.0 * static_cast<double>(i + 1) / static_cast<double>(shapes.size());
        slider.stops.push_back({shapes[i].object, is_stated ? percents[i] : even});
    }
    std::stable_sort(slider.stops.begin(), slider.stops.end(),
                     [](const Slider::Stop& a, const Slider::Stop& b) { return a.percent < b.percent; });
    return slider;
}

}  // namespace

std::string Slider::name_of(std::size_t stop) const {
    return stop + 1 == stops.size() ? name : name + "@" + format_number(stops[stop].percent);
}

std::vector<float> Slider::weights_at(double percent) const {
    if (!(std::abs(percent) < 1e9))
        refuse_damaged("the blend shape " + in_quotes(name) + " has a weight that is not finite");
    // The mesh itself is a stop too, at 0. Beyond the ends, the nearest two stops go on.
    std::vector<double> places;
    places.reserve(stops.size() + 1);
    for (const Stop& stop : stops) places.push_back(stop.percent);
    const auto neutral = std::lower_bound(places.begin(), places.end(), 0.0) - places.begin();
    places.insert(places.begin() + neutral, 0.0);
    const std::size_t next = std::upper_bound(places.begin() + 1, places.end() - 1, percent) - places.begin();
    const double span = places[next] - places[next - 1];
    std::vector<float> weights(places.size());
    weights[next] = span > 1e-6 ? static_cast<float>((percent - places[next - 1]) / span) : 1;
    weights[next - 1] = 1 - weights[next];
    weights.erase(weights.begin() + neutral);
    return weights;
}

std::vector<Slider> read_sliders(const Graph& graph, const Object& mesh) {
    std::vector<Slider> sliders;
    for (const Link& deformer : graph.sources(mesh, "Deformer", "BlendShape")) {
        for (const Link& channel : graph.sources(*deformer.object, "Deformer", "BlendShapeChannel")) {
            Slider slider = read_slider(graph, *deformer.object, *channel.object);
            if (!slider.stops.empty()) sliders.push_back(std::move(slider));
        }
    }
    return sliders;
}

std::vector<Vec3> read_offsets(const Graph& graph, const Object& shape, std::size_t point_count) {
    graph.budget().spend(static_cast<double>(point_count), "blend shapes");
    const std::vector<double> points = graph.numbers(shape.record["Indexes"]);
    const std::vector<double> moves = graph.numbers(shape.record["Vertices"]);
    std::vector<Vec3> offsets(point_count, Vec3::Zero());
    for (std::size_t i = 0; i < std::min(points.size(), moves.size() / 3); ++i) {
        if (const auto point = index_below(points[i], point_count)) offsets[*point] += Vec3(&moves[3 * i]);
    }
    return offsets;
}

std::vector<MorphTrack> bake_sliders(const Scene& scene, const Stack& stack,
                                     const std::vector<Slider>& sliders, int first_morph) {
    std::vector<PlayedProperty> played;
    played.reserve(sliders.size());
    Inputs inputs;
    std::size_t targets = 0;
    bool leaves_rest = false;
    for (const Slider& slider : sliders) {
        played.emplace_back(scene.graph, stack, *slider.channel, kSliderProperty,
                            Vec3::Constant(slider.saved_percent));
        played.back().add_inputs(inputs);
        targets += slider.stops.size();
        leaves_rest =
            leaves_rest || std::abs(played.back().at(stack.start).x() - slider.saved_percent) > 1e-3;
    }
    if (inputs.changing.empty() && !leaves_rest) return {};

    const std::vector<Moment> moments =
        timeline_of(inputs, 2 * targets, stack, scene.settings, scene.graph.budget());
    std::vector<float> times;
    for (const Moment& moment : moments) push_time(times, stack.seconds_at(moment.tick));
    std::vector<MorphTrack> tracks;
    for (std::size_t slider = 0; slider < sliders.size(); ++slider) {
        const std::size_t first = tracks.size();
        while (tracks.size() < first + sliders[slider].stops.size())
            tracks.push_back({first_morph + static_cast<int>(tracks.size()), Interpolation::Linear, times});
        for (const Moment& moment : moments) {
            std::size_t track = first;
            for (const float weight : sliders[slider].weights_at(played[slider].at(moment.tick).x()))
                tracks[track++].values.push_back(weight);
        }
    }
    return tracks;
}

}  // namespace animspec::fbx
