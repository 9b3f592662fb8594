#include "base/value.hpp"

#include "base/text.hpp"

namespace animspec {

const Value* Value::find(std::string_view key) const {
    if (!is_dict()) return nullptr;
    for (const auto& [name, value] : dict()) {
        if (name == key) return value.is_none() ? nullptr : &value;
    }
    return nullptr;
}

std::string Value::describe() const {
    if (is_none()) return "None";
    if (is_bool()) return flag() ? "True" : "False";
    if (is_integer()) return std::to_string(integer());
    if (is_number()) return format_number(number(), 6);
    if (is_text()) return "the text " + in_quotes(text());
    if (is_list()) return "a list of " + count_of(list().size(), "item");
    if (is_dict()) return "a dict";
    return "a Python " + opaque().type_name;
}

bool Value::operator==(const Value& other) const {
    return data_ == other.data_;
}

}  // namespace animspec
