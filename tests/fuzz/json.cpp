#include "fuzz/json.hpp"

#include <nlohmann/json.hpp>

namespace animspec::fuzz {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kMaxDepth = 64;

std::optional<Value> value_of(const Json& json, int depth) {
    if (depth > kMaxDepth) return std::nullopt;
    if (json.is_boolean()) return Value(json.get<bool>());
    if (json.is_number_integer()) return Value(json.get<std::int64_t>());
    if (json.is_number()) return Value(json.get<double>());
    if (json.is_string()) return Value(json.get<std::string>());
    if (!json.is_structured()) return Value();
    Value whole = json.is_array() ? Value(Value::List{}) : Value(Value::Dict{});
    for (auto item = json.begin(); item != json.end(); ++item) {
        std::optional<Value> part = value_of(*item, depth + 1);
        if (!part) return std::nullopt;
        if (json.is_array()) {
            whole.list().push_back(std::move(*part));
        } else {
            whole.dict().emplace_back(item.key(), std::move(*part));
        }
    }
    return whole;
}

}  // namespace

std::optional<Value> parse_json(std::string_view text) {
    const Json json = Json::parse(text, nullptr, false);
    return json.is_discarded() ? std::nullopt : value_of(json, 0);
}

}  // namespace animspec::fuzz
