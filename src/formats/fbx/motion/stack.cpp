#include "formats/fbx/motion/stack.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace animspec::fbx {
namespace {

/// The lowest layer has nothing to blend with.
Layer read_layer(const Graph& graph, const Object& object, bool is_base, double ticks_per_second) {
    const Properties& stated = object.properties;
    const double mode = stated.number("BlendMode", 0);
    if (is_base || mode == 1) return {};
    Layer layer{mode == 2 ? Layer::Blend::Mix : Layer::Blend::Add,
                stated.number("RotationAccumulationMode", 0) == 0,
                stated.number("ScaleAccumulationMode", 0) == 0, stated.number("Weight", 100)};
    for (const Link& node : graph.sources(object, "AnimationCurveNode")) {
        if (node.property != "Weight") continue;
        if (const Object* curve = graph.source(*node.object, "AnimationCurve"))
            layer.weight_curve = read_curve(graph, *curve, ticks_per_second);
    }
    return layer;
}

void add_drivers(const Graph& graph, const Object& layer, Stack& stack) {
    for (const Link& node : graph.sources(layer, "AnimationCurveNode")) {
        if (!node.property.empty()) continue;
        graph.budget().spend(20.0 * static_cast<double>(node.object->destinations.size()), "connections");
        for (const auto& [object, property] : node.object->destinations) {
            if (property.empty() || object->is("AnimationLayer")) continue;
            std::vector<Driver>& drivers = stack.drivers[{object, property}];
            if (drivers.empty() || drivers.back().layer + 1 != stack.layers.size())
                drivers.push_back({stack.layers.size() - 1, node.object});
        }
    }
}

void add_layers(const Graph& graph, const Object& object, Stack& stack) {
    const std::vector<Link> layers = graph.sources(object, "AnimationLayer");
    const auto is_solo = [](const Link& layer) { return layer.object->properties.number("Solo", 0) != 0; };
    const bool has_solo = std::any_of(layers.begin(), layers.end(), is_solo);
    for (const Link& layer : layers) {
        const bool is_base = &layer == layers.data();
        if (layer.object->properties.number("Mute", 0) != 0 || (has_solo && !is_base && !is_solo(layer)))
            continue;
        stack.layers.push_back(read_layer(graph, *layer.object, is_base, stack.ticks_per_second));
        add_drivers(graph, *layer.object, stack);
    }
}

std::vector<const Object*> curves_in(const Graph& graph, const Stack& stack) {
    std::vector<const Object*> curves;
    for (const auto& entry : stack.drivers) {
        for (const Driver& driver : entry.second) {
            for (const Link& curve : graph.sources(*driver.curve_node, "AnimationCurve"))
                curves.push_back(curve.object);
        }
    }
    return curves;
}

using Span = std::pair<double, double>;

/// Exporters state a take's times in up to three places. Without any, its keys tell.
Span span_of(const Graph& graph, const Object& stack, const Record* take,
             const std::vector<const Object*>& curves) {
    const Properties& stated = stack.properties;
    const Record& summary = take != nullptr ? (*take)["LocalTime"] : stack.record["LocalTime"];
    for (const Span& span : {Span(stated.number("LocalStart", 0), stated.number("LocalStop", 0)),
                             Span(summary.number(0, 0), summary.number(1, 0)),
                             Span(stated.number("ReferenceStart", 0), stated.number("ReferenceStop", 0))}) {
        if (span.first < span.second) return span;
    }
    Span keyed(std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity());
    for (const Object* curve : curves) {
        const std::vector<double> ticks = graph.numbers(curve->record["KeyTime"]);
        if (!ticks.empty())
            keyed = {std::min(keyed.first, ticks.front()), std::max(keyed.second, ticks.back())};
    }
    return keyed.first <= keyed.second ? keyed : Span();
}

}  // namespace

std::vector<Stack> read_stacks(const Graph& graph, const Settings& settings) {
    std::map<std::string_view, const Record*> takes;
    for (const Record& take : graph.tree().root["Takes"].children) {
        if (take.name == "Take") takes[take.text()] = &take;
    }
    std::vector<Stack> stacks;
    for (const Object* object : graph.all("AnimationStack")) {
        Stack stack{object->name, settings.ticks_per_second};
        add_layers(graph, *object, stack);
        const std::vector<const Object*> curves = curves_in(graph, stack);
        if (curves.empty()) continue;
        const auto take = takes.extract(object->name);
        std::tie(stack.start, stack.stop) = span_of(graph, *object, take ? take.mapped() : nullptr, curves);
        if (!(std::abs(stack.start) + std::abs(stack.stop) < 1e19))
            refuse_damaged("the take " + in_quotes(stack.name) + " has no proper length");
        stacks.push_back(std::move(stack));
    }
    return stacks;
}

}  // namespace animspec::fbx
