#include "base/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace animspec {
namespace {

using Tree = nlohmann::ordered_json;

Tree tree_of(const Value& value) {
    if (value.is_bool()) return value.flag();
    if (value.is_integer()) return value.integer();
    if (value.is_text()) return value.text();
    if (value.is_number()) {
        // Some readers refuse "30.0" for a whole number.
        const bool is_whole = std::abs(value.number()) < 1e15 && value.number() == std::round(value.number());
        return is_whole ? Tree(static_cast<std::int64_t>(value.number())) : Tree(value.number());
    }
    if (value.is_list()) {
        Tree::array_t items;
        items.reserve(value.list().size());
        for (const Value& item : value.list()) items.push_back(tree_of(item));
        return items;
    }
    if (!value.is_dict()) return nullptr;
    Tree::object_t entries;
    entries.reserve(value.dict().size());
    for (const auto& [key, item] : value.dict()) entries.emplace_back(key, tree_of(item));
    return entries;
}

/// JSON allows controls beyond ASCII's first 32, on which a terminal would act.
std::string with_controls_escaped(std::string json) {
    if (std::ranges::all_of(json, [](unsigned char byte) { return byte < 0x7F; })) return json;
    std::string safe;
    for (std::string_view rest = json; !rest.empty();) {
        const Character character = take_character(rest);
        const bool is_raw = character.is_control() && character.bytes != "\n";
        safe += is_raw ? Tree(character.bytes).dump(-1, ' ', true).substr(1, 6) : character.bytes;
    }
    return safe;
}

}  // namespace

std::string to_json(const Value& value, JsonLayout layout) {
    return with_controls_escaped(tree_of(value).dump(layout == JsonLayout::Indented ? 2 : -1, ' ', false,
                                                     Tree::error_handler_t::replace));
}

}  // namespace animspec
