// The one form in which animspec's processes talk to each other, and a build to the next. Both sides are of
// one build, so numbers travel in the machine's own form.
//
// A message is its size and then its items: numbers, texts, paths, `Value`s, pairs, optionals, lists and
// maps, and any struct for which `each_field(archive, item)` passes the members to `archive`.
#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>

#include "base/value.hpp"

namespace animspec {

constexpr int kMaxDepth = 64;

/// What starts a `Value`. A list's items follow until `End`, and so do a dict's keys and values.
enum class ValueTag : char { None, Flag, Integer, Real, Text, Opaque, List, Dict, End };

/// The whole of a message with no items, which a signal handler can send.
constexpr std::string_view kEmptyMessage{"\0\0\0\0\0\0\0\0", 8};

/// With or without `const`, so that one `each_field` serves both directions.
template <class T, class Wanted>
concept SameAs = std::is_same_v<std::remove_const_t<T>, Wanted>;

template <class T>
concept PlainBytes = std::is_arithmetic_v<T> || std::has_unique_object_representations_v<T>;

class MessageWriter {
public:
    void operator()(const auto&... items) { (put(items), ...); }
    std::size_t size() const { return bytes_.size(); }
    std::string finish() &&;

private:
    template <class T>
    void put(const T& item) {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            put(item.size());
            bytes_ += item;
        } else if constexpr (PlainBytes<T>) {
            bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
        } else if constexpr (requires { item.native(); }) {
            put(item.native());
        } else if constexpr (requires { item.second; }) {
            (*this)(item.first, item.second);
        } else if constexpr (requires { item.has_value(); }) {
            put(item.has_value());
            if (item) put(*item);
        } else if constexpr (requires { item.size(); }) {
            put(item.size());
            for (const auto& element : item) put(element);
        } else {
            each_field(*this, item);
        }
    }
    void put(const Value& value);
    void put(const Value::List& list);

    std::string bytes_{kEmptyMessage};
};

/// Throws `std::out_of_range` where the bytes are cut short or damaged.
class MessageReader {
public:
    /// Takes one message from the start of `bytes`.
    explicit MessageReader(std::string_view& bytes);
    void operator()(auto&... items) { (get(items), ...); }
    bool at_end() const { return rest_.empty(); }

    template <class T>
    T next() {
        T item{};
        get(item);
        return item;
    }

private:
    template <class T>
    void get(T& item) {
        if constexpr (std::is_same_v<T, bool>) {
            item = next<char>() != 0;
        } else if constexpr (PlainBytes<T>) {
            std::memcpy(&item, take(sizeof item).data(), sizeof item);
        } else if constexpr (requires { item.c_str(); }) {
            item = take(next<std::size_t>());
        } else if constexpr (requires { item.second; }) {
            (*this)(item.first, item.second);
        } else if constexpr (requires { item.has_value(); }) {
            if (next<bool>()) get(item.emplace());
        } else if constexpr (requires { typename T::mapped_type; }) {
            for (auto left = next<std::size_t>(); left > 0; --left)
                get(item.try_emplace(item.end(), next<std::string>())->second);
        } else if constexpr (requires { item.size(); }) {
            for (auto left = next<std::size_t>(); left > 0; --left) get(item.emplace_back());
        } else {
            each_field(*this, item);
        }
    }
    void get(Value& value) { value = next_value(next<ValueTag>(), 0); }
    void get(Value::List& list);
    Value next_value(ValueTag tag, int depth);
    std::string_view take(std::size_t size);

    std::string_view rest_;
};

std::string encode_message(const auto&... items) {
    MessageWriter writer;
    writer(items...);
    return std::move(writer).finish();
}

/// Whether `bytes` hold as much as their header promises.
bool is_whole_message(std::string_view bytes);

/// Takes one message from the start of `bytes`. Nothing if it is cut short or damaged.
template <class T = Value>
std::optional<T> take_message(std::string_view& bytes) {
    try {
        MessageReader reader(bytes);
        T item = reader.next<T>();
        if (reader.at_end()) return item;
        return std::nullopt;
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

// Over a stream socket. They fail if the other side has gone.
bool send_message(int socket, std::string_view message);
std::string receive_bytes_of_message(int socket);

template <class T>
std::optional<T> receive_message(int socket) {
    const std::string bytes = receive_bytes_of_message(socket);
    std::string_view whole = bytes;
    return take_message<T>(whole);
}

}  // namespace animspec
