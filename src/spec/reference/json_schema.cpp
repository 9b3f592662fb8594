#include "base/lists.hpp"
#include "spec/reference.hpp"
#include "spec/reference/catalogue.hpp"

namespace animspec {
namespace {

/// The keys that `codec::is_remark` accepts.
constexpr std::string_view kRemarkPattern = "^(description$|_)";

Value::Dict typed(std::string_view type) {
    return {{"type", type}};
}

Value::Dict any_of_schemas(Value::List alternatives) {
    return {{"anyOf", std::move(alternatives)}};
}

/// None counts as absent.
Value::Dict or_null(Value::Dict schema) {
    if (schema.empty()) return schema;
    if (schema[0].first == "type") {
        schema[0].second = Value::List{schema[0].second, "null"};
    } else if (schema[0].first == "enum") {
        schema[0].second.list().emplace_back();
    } else if (schema[0].first == "anyOf") {
        schema[0].second.list().emplace_back(typed("null"));
    } else {
        return any_of_schemas({std::move(schema), typed("null")});
    }
    return schema;
}

Value::Dict number_schema(const Shape& shape) {
    Value::Dict schema = typed(shape.kind == Shape::Kind::Integer ? "integer" : "number");
    schema.emplace_back(shape.range.excludes_low ? "exclusiveMinimum" : "minimum", shape.range.low);
    schema.emplace_back("maximum", shape.range.high);
    if (!shape.name.empty()) schema.emplace_back("title", shape.name);
    return schema;
}

/// At least one of a key's names has a value, or the key that excuses it.
Value::Dict requirement(const KeyInfo& info) {
    Value::List ways{Value::Dict{{"required", Value::List{info.key}}}};
    for (const std::string_view alias : info.aliases)
        ways.emplace_back(Value::Dict{{"required", Value::List{alias}}});
    for (const std::string_view key : info.excused_by)
        ways.emplace_back(Value::Dict{{"required", Value::List{key}}});
    return any_of_schemas(std::move(ways));
}

class SchemaWriter {
public:
    explicit SchemaWriter(const Shape& root) : catalogue_(root) {}

    Value::Dict definitions() const {
        Value::Dict schemas;
        for (const Catalogue::Entry& entry : catalogue_.entries())
            schemas.emplace_back(entry.id, dict_schema(*entry.shape));
        return schemas;
    }

    Value::Dict schema_of(const Shape& shape) const {
        if (const auto* entry = catalogue_.find(shape)) return {{"$ref", "#/$defs/" + entry->id}};
        switch (shape.kind) {
            case Shape::Kind::Any:
                return {};
            case Shape::Kind::Flag:
                return typed("boolean");
            case Shape::Kind::Number:
            case Shape::Kind::Integer:
                return number_schema(shape);
            case Shape::Kind::Text:
                return typed("string");
            case Shape::Kind::Choice:
                return {{"enum", Value::List(shape.choices.begin(), shape.choices.end())}};
            case Shape::Kind::List:
                return list_schema(shape);
            case Shape::Kind::Map:
            case Shape::Kind::Record:
                return dict_schema(shape);
            case Shape::Kind::Either:
                break;
        }
        return any_of_schemas(
            collect<Value>(shape.members, [this](const auto& one) { return schema_of(*one); }));
    }

private:
    Value::Dict list_schema(const Shape& shape) const {
        const Value::Dict item = schema_of(*shape.members[0]);
        if (shape.length == 0) return {{"type", "array"}, {"items", or_null(item)}};
        return {{"type", "array"}, {"items", item}, {"minItems", shape.length}, {"maxItems", shape.length}};
    }

    Value::Dict key_schema(const Shape& owner, const KeyInfo& info) const {
        Value::Dict schema = schema_of(*info.shape);
        // In a map, a key with a meaning of its own may also be an ordinary entry.
        if (owner.kind == Shape::Kind::Map) schema = any_of_schemas({schema, schema_of(*owner.members[0])});
        if (!info.required || !info.excused_by.empty()) schema = or_null(std::move(schema));
        schema.emplace_back("description", info.help);
        return schema;
    }

    Value::Dict dict_schema(const Shape& shape) const {
        Value::Dict properties;
        Value::List required;
        Value::List required_by_any_name;
        for (const KeyInfo& info : shape.keys) {
            const Value::Dict schema = key_schema(shape, info);
            properties.emplace_back(info.key, schema);
            for (const std::string_view alias : info.aliases) properties.emplace_back(alias, schema);
            const bool has_one_way = info.aliases.empty() && info.excused_by.empty();
            if (info.required && has_one_way) required.emplace_back(info.key);
            if (info.required && !has_one_way) required_by_any_name.emplace_back(requirement(info));
        }
        Value::Dict schema = typed("object");
        if (!properties.empty()) schema.emplace_back("properties", std::move(properties));
        if (!required.empty()) schema.emplace_back("required", std::move(required));
        if (!required_by_any_name.empty()) schema.emplace_back("allOf", std::move(required_by_any_name));
        schema.emplace_back("patternProperties", Value::Dict{{std::string(kRemarkPattern), true}});
        schema.emplace_back("additionalProperties", shape.kind == Shape::Kind::Map
                                                        ? Value(or_null(schema_of(*shape.members[0])))
                                                        : Value(shape.open));
        return schema;
    }

    Catalogue catalogue_;
};

Value::Dict wrapper_schema(const std::string& key, const Value::Dict& clip) {
    return {{"type", "object"},
            {"properties", Value::Dict{{key, clip}}},
            {"required", Value::List{key}},
            {"patternProperties", Value::Dict{{std::string(kRemarkPattern), true}}},
            {"additionalProperties", false}};
}

}  // namespace

Value json_schema(const Shape& clip) {
    const SchemaWriter writer(clip);
    const Value::Dict bare = writer.schema_of(clip);
    return Value::Dict{
        {"$schema", "https://json-schema.org/draft/2020-12/schema"},
        {"title", "An animspec clip"},
        {"description", "The value of ANIMATION, or one item of ANIMATIONS. A number's title is its unit."},
        {"anyOf", Value::List{bare, wrapper_schema("animation", bare), wrapper_schema("motion", bare)}},
        {"$defs", writer.definitions()}};
}

}  // namespace animspec
