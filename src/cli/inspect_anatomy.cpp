#include "cli/inspect_anatomy.hpp"

#include "base/text.hpp"
#include "body/lookup.hpp"

namespace animspec::cli {
namespace {

std::string wing_name(const Body& body, const Appendage& wing) {
    const auto before = std::count_if(body.wings.data(), &wing,
                                      [&wing](const Appendage& other) { return other.side == wing.side; });
    return (before == 0 ? "" : "wing" + std::to_string(before + 1) + "_") +
           (wing.side == Side::Left ? "L" : "R");
}

Value ends_of(const Body& body, const std::vector<BoneIndex>& bones) {
    return Value::List{name_to_paste(body, bones.front()), name_to_paste(body, bones.back())};
}

std::string run_as_text(const Value& run) {
    return "[\"" + run.list()[0].text() + "\", \"" + run.list()[1].text() + "\"]";
}

std::string kind_as_text(const Value& kind) {
    if (kind.is_text()) return '"' + kind.text() + '"';
    std::vector<std::string> items;
    if (kind.is_list()) {
        for (const Value& run : kind.list()) items.push_back(run_as_text(run));
        return "[" + join(items, ", ") + "]";
    }
    for (const auto& [name, run] : kind.dict())
        items.push_back("\n        \"" + name + "\": " + run_as_text(run) + ",");
    return items.empty() ? "{}" : "{" + join(items, "") + "\n    }";
}

}  // namespace

Value bone_names(const Body& body, const std::vector<BoneIndex>& bones) {
    Value::List names;
    for (const BoneIndex bone : bones) names.emplace_back(body.skeleton().label(bone));
    return names;
}

Value appendages_as_value(const Body& body, const std::vector<Appendage>& parts) {
    Value::List entries;
    for (const Appendage& part : parts) {
        Value::Dict entry;
        if (part.side != Side::Centre) entry.emplace_back("name", wing_name(body, part));
        entry.emplace_back("bones", bone_names(body, part.bones));
        entries.emplace_back(std::move(entry));
    }
    return entries;
}

Value anatomy_as_value(const Body& body) {
    Value::Dict legs;
    for (const Leg& leg : body.legs) legs.emplace_back(leg.name, ends_of(body, leg.bones));
    Value::List tails;
    for (const Appendage& tail : body.tails) tails.push_back(ends_of(body, tail.bones));
    Value::Dict wings;
    for (const Appendage& wing : body.wings)
        wings.emplace_back(wing_name(body, wing), ends_of(body, wing.bones));
    Value::Dict anatomy{{"legs", legs}, {"tails", tails}, {"wings", wings}};
    if (body.jaw != kNoBone) anatomy.emplace_back("jaw", name_to_paste(body, body.jaw));
    return anatomy;
}

std::string anatomy_as_text(const Body& body) {
    if (!body.is_creature() && body.tails.empty() && body.wings.empty()) return {};
    std::string text = "\nTo correct what was found, paste this into a spec:\n\"anatomy\": {\n";
    const Value anatomy = anatomy_as_value(body);
    for (const auto& [name, kind] : anatomy.dict())
        text += "    \"" + name + "\": " + kind_as_text(kind) + ",\n";
    return text + "},\n";
}

}  // namespace animspec::cli
