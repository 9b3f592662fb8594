#include "cli/inspect_face.hpp"

#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "body/gaze.hpp"

namespace animspec::cli {
namespace {

struct NamedTarget {
    const Morph* first = nullptr;
    std::vector<std::string> meshes;
};

std::vector<NamedTarget> targets_by_name(const Body& body) {
    std::vector<NamedTarget> targets;
    std::map<std::string, std::size_t> places;
    for (const Morph& morph : body.morphs()) {
        if (morph.is_expression()) continue;
        const auto [place, is_new] = places.try_emplace(morph.name, targets.size());
        if (is_new) targets.push_back({&morph});
        targets[place->second].meshes.push_back(body.nodes().label(morph.holder));
    }
    return targets;
}

std::vector<const Morph*> shown_expressions(const Body& body) {
    std::vector<const Morph*> expressions;
    for (int morph = 0; morph < std::ssize(body.morphs()); ++morph) {
        if (body.morphs()[morph].is_expression() && shows(body, morph))
            expressions.push_back(&body.morphs()[morph]);
    }
    return expressions;
}

double rounded_weight(double weight) {
    return std::round(weight * 1e4) / 1e4;
}

/// Each name once. None for a look that turns the eyes instead.
Value::Dict targets_of(const Body& body, const Morph& expression) {
    Value::Dict targets;
    std::set<std::string> seen;
    if (turns_an_eye(body, expression)) return targets;
    for (const auto [target, weight] : expression.binds) {
        const std::string& name = body.morphs()[target].name;
        if (seen.insert(name).second) targets.emplace_back(name, rounded_weight(weight));
    }
    return targets;
}

}  // namespace

Value morphs_as_value(const Body& body) {
    return collect<Value>(targets_by_name(body), [](const NamedTarget& target) {
        return Value::Dict{{"name", target.first->name},
                           {"default", rounded_weight(target.first->rest)},
                           {"meshes", Value::List(target.meshes.begin(), target.meshes.end())}};
    });
}

Value expressions_as_value(const Body& body) {
    return collect<Value>(shown_expressions(body), [&body](const Morph* expression) {
        return Value::Dict{{"name", expression->name},
                           {"morphs", targets_of(body, *expression)},
                           {"turns_eyes", turns_an_eye(body, *expression)}};
    });
}

std::vector<std::string> names_of_morphs(const Body& body, const std::set<int>& morphs) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const int morph : morphs) {
        if (seen.insert(body.morphs()[morph].name).second) names.push_back(body.morphs()[morph].name);
    }
    return names;
}

std::string face_as_text(const Body& body) {
    std::vector<std::vector<std::string>> morphs{{"morph", "default", "meshes"}};
    for (const NamedTarget& target : targets_by_name(body))
        morphs.push_back({printable(target.first->name), format_number(target.first->rest),
                          printable(join(target.meshes, ", "))});
    std::vector<std::vector<std::string>> expressions{{"expression", "moves"}};
    for (const Morph* expression : shown_expressions(body)) {
        const auto parts = collect<std::string>(targets_of(body, *expression), [](const Value::Entry& part) {
            return part.second.number() == 1 ? part.first
                                             : part.first + " x " + format_number(part.second.number());
        });
        expressions.push_back(
            {printable(expression->name), parts.empty() ? "the eyes' bones" : printable(join(parts, ", "))});
    }
    std::string text;
    for (const auto* rows : {&morphs, &expressions}) {
        if (rows->size() > 1) text.append("\n").append(align_columns(*rows));
    }
    return text;
}

}  // namespace animspec::cli
