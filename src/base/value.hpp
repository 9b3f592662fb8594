#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace animspec {

/// A plain data tree: what a spec evaluates to, and what is written as JSON. Dicts keep their order.
class Value {
public:
    using List = std::vector<Value>;
    using Entry = std::pair<std::string, Value>;
    using Dict = std::vector<Entry>;

    /// A Python object that is not data, such as a function. It is an error only where it is read.
    struct Opaque {
        std::string type_name;
        bool operator==(const Opaque&) const = default;
    };

    Value() = default;
    Value(bool flag) : data_(flag) {}
    Value(int number) : data_(std::int64_t{number}) {}
    Value(std::int64_t number) : data_(number) {}
    Value(std::size_t number) : data_(static_cast<std::int64_t>(number)) {}
    Value(double number) : data_(number) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(List items) : data_(std::move(items)) {}
    Value(Dict entries) : data_(std::move(entries)) {}
    Value(Opaque object) : data_(std::move(object)) {}

    bool is_none() const { return is<std::monostate>(); }
    bool is_bool() const { return is<bool>(); }
    bool is_integer() const { return is<std::int64_t>(); }
    bool is_number() const { return is_integer() || is<double>(); }
    bool is_text() const { return is<std::string>(); }
    bool is_list() const { return is<List>(); }
    bool is_dict() const { return is<Dict>(); }

    bool flag() const { return std::get<bool>(data_); }
    std::int64_t integer() const { return std::get<std::int64_t>(data_); }
    double number() const { return is_integer() ? static_cast<double>(integer()) : std::get<double>(data_); }
    const std::string& text() const { return std::get<std::string>(data_); }
    const List& list() const { return std::get<List>(data_); }
    List& list() { return std::get<List>(data_); }
    const Dict& dict() const { return std::get<Dict>(data_); }
    Dict& dict() { return std::get<Dict>(data_); }
    const Opaque& opaque() const { return std::get<Opaque>(data_); }

    /// The value under `key`. Null if this is no dict, the key is absent, or its value is None.
    const Value* find(std::string_view key) const;

    /// Words for a message, in Python's terms: `the text "ten"`, `a list of 2 items`, `True`.
    std::string describe() const;

    bool operator==(const Value& other) const;

private:
    template <class T>
    bool is() const {
        return std::holds_alternative<T>(data_);
    }

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Dict, Opaque> data_;
};

}  // namespace animspec
