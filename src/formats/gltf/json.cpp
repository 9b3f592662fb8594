#include "formats/gltf/json.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/json.hpp"

namespace animspec::gltf {
namespace {

/// Builds each container once its size is known. The library's own builder has no cap on depth, copies an
/// ordered object's whole subtree each time it grows, and takes quadratic time over its keys.
class TreeBuilder {
public:
    Json parse(std::string_view text) {
        Json::sax_parse(text, this);
        return std::move(values_.front());
    }

    bool null() { return add(nullptr); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add(number); }
    bool number_float(double number, const std::string& /*text*/) { return add(number); }
    bool string(std::string& text) { return add(text); }
    static bool binary(Json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool start_array(std::size_t /*size*/) { return open(); }

    bool key(std::string& text) {
        keys_.push_back(text);
        return true;
    }

    bool end_array() {
        const auto first = values_.begin() + starts_.back();
        return close(Json::array_t(std::make_move_iterator(first), std::make_move_iterator(values_.end())));
    }

    bool end_object() {
        const std::size_t count = values_.size() - starts_.back();
        const std::size_t first_key = keys_.size() - count;
        Json::object_t object;
        object.reserve(count);
        std::unordered_map<std::string, std::size_t> places;
        for (std::size_t i = 0; i < count; ++i) {
            std::string& name = keys_[first_key + i];
            const std::size_t place = count > 32 ? places.try_emplace(name, object.size()).first->second
                                                 : object.find(name) - object.begin();
            if (place == object.size()) object.emplace_back(std::move(name), nullptr);
            // Of two equal keys the later wins, as in JavaScript.
            (object.begin() + place)->second = std::move(values_[starts_.back() + i]);
        }
        keys_.resize(first_key);

        return close(std::move(object));
    }

    static bool parse_error(std::size_t position, const std::string& /*token*/,
                            const Json::exception& error) {
        const bool cut_short =
            std::string_view(error.what()).find("unexpected end") != std::string_view::npos;
        refuse(cut_short ? "its JSON is truncated"
                         : "its JSON is damaged at byte " + std::to_string(position));
    }

private:
    template <class T>
    bool add(T&& value) {
        values_.emplace_back(std::forward<T>(value));
        return true;
    }

    bool open() {
        if (starts_.size() == kMaxJsonDepth)
            refuse_as_too_large("its JSON is nested more than " + std::to_string(kMaxJsonDepth) + " deep");
        starts_.push_back(values_.size());

        return true;
    }

    bool close(Json container) {
        values_.resize(starts_.back());
        starts_.pop_back();
        return add(std::move(container));
    }

    std::vector<Json> values_;
    std::vector<std::string> keys_;
    std::vector<std::size_t> starts_;
};

}  // namespace

void refuse(std::string cause, std::string help) {
    throw Failure(Code::InvalidRig, std::move(cause), std::move(help));
}

void refuse_as_too_large(std::string cause) {
    throw Failure(Code::LimitExceeded, std::move(cause));
}

Json parse_json(std::string_view text) {
    return TreeBuilder().parse(text);
}

const Json& member(const Json& object, std::string_view key) {
    static const Json absent;
    if (!object.is_object()) return absent;
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        if (name == key) return value;
    }
    return absent;
}

std::string_view text_of(const Json& json) {
    return json.is_string() ? std::string_view(json.get_ref<const std::string&>()) : std::string_view();
}

std::string as_utf8(const std::string& text) {
    const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
    return ascii ? text : parse_json(to_json(text)).get<std::string>();
}

Value to_value(const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_string()) return text_of(json);
    if (json.is_number()) {
        constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
        const bool whole =
            json.is_number_unsigned() ? json.get<std::uint64_t>() <= kLargest : json.is_number_integer();
        return whole ? Value(json.get<std::int64_t>()) : Value(json.get<double>());
    }
    if (json.is_array()) {
        Value::List items;
        for (const Json& item : json) items.push_back(to_value(item));
        return items;
    }
    if (!json.is_object()) return {};
    Value::Dict entries;
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>())
        entries.emplace_back(name, to_value(value));
    return entries;
}

}  // namespace animspec::gltf
