#include "formats/gltf/item.hpp"

#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace animspec::gltf {
namespace {

/// Some exporters write 3 as 3.0, which the format allows.
std::optional<std::size_t> whole_number(const Json& value) {
    if (!value.is_number()) return std::nullopt;
    const double number = value.get<double>();
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number))
        return std::nullopt;
    return static_cast<std::size_t>(number);
}

}  // namespace

Item::Item(const Json& json, std::string_view list, std::size_t position)
    : json_(&json), list_name_(list), position_(position) {
    if (!json.is_object()) refuse(in_quotes(list) + " must be a list of objects");
}

Item Item::object(std::string_view key) const {
    Item inner = *this;
    inner.json_ = &(*this)[key];
    if (!inner.json_->is_object()) reject(key, "must be an object");
    return inner;
}

const Json& Item::list(std::string_view key) const {
    const Json& value = (*this)[key];
    if (!value.is_null() && !value.is_array()) reject(key, "must be a list");
    return value;
}

std::vector<Item> Item::objects(std::string_view key) const {
    const Json& values = list(key);
    std::vector<Item> items;
    items.reserve(values.size());
    for (const Json& value : values) {
        if (!value.is_object()) reject(key, "must be a list of objects");
        Item inner = *this;
        inner.json_ = &value;
        if (list_name_.empty()) {
            inner.list_name_ = key;
            inner.position_ = items.size();
        }
        items.push_back(inner);
    }
    return items;
}

int Item::checked_index(std::string_view key, const Json& value, std::size_t count) const {
    const std::optional<std::size_t> number = whole_number(value);
    if (!number) reject(key, "must hold an index");
    if (*number >= count)
        reject(key, "has the index " + std::to_string(*number) + ", in a list of " + count_of(count, "item"));
    return static_cast<int>(*number);
}

int Item::index(std::string_view key, std::size_t count) const {
    return checked_index(key, (*this)[key], count);
}

int Item::index_or_absent(std::string_view key, std::size_t count) const {
    const Json& value = (*this)[key];
    return value.is_null() ? kAbsent : checked_index(key, value, count);
}

std::vector<int> Item::indices(std::string_view key, std::size_t count) const {
    std::vector<int> found;
    for (const Json& value : list(key)) found.push_back(checked_index(key, value, count));
    return found;
}

std::size_t Item::size(std::string_view key, std::optional<std::size_t> fallback) const {
    const Json& value = (*this)[key];
    const std::optional<std::size_t> number = value.is_null() ? fallback : whole_number(value);
    if (!number) reject(key, "must be a whole number from 0 to 4294967295");
    return *number;
}

std::string_view Item::text(std::string_view key) const {
    const Json& value = (*this)[key];
    if (!value.is_null() && !value.is_string()) reject(key, "must be text");
    return text_of(value);
}

bool Item::read_numbers(std::string_view key, std::span<double> numbers) const {
    const Json& values = list(key);
    if (values.is_null()) return false;
    bool usable = values.size() == numbers.size();
    for (std::size_t i = 0; usable && i < numbers.size(); ++i) {
        usable =
            values[i].is_number() && std::abs(values[i].get<double>()) <= std::numeric_limits<float>::max();
        if (usable) numbers[i] = values[i].get<double>();
    }
    if (!usable) reject(key, "must be " + count_of(numbers.size(), "finite number"));
    return true;
}

void Item::reject(std::string_view cause) const {
    std::string message;
    if (!list_name_.empty())
        message = "in " + std::string(list_name_) + "[" + std::to_string(position_) + "], ";
    refuse(message.append(cause));
}

void Item::reject(std::string_view key, std::string_view cause) const {
    reject(in_quotes(key).append(" ").append(cause));
}

}  // namespace animspec::gltf
