#include "platform/message.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <utility>

namespace animspec {
namespace {

constexpr std::size_t kHeaderBytes = kEmptyMessage.size();

/// `bytes` hold a header.
std::uint64_t promised_size(std::string_view bytes) {
    std::uint64_t size = 0;
    std::memcpy(&size, bytes.data(), sizeof size);
    return size;
}

void expect_sound(bool is_sound) {
    if (!is_sound) throw std::out_of_range("a message is damaged");
}

bool receive_from(int socket, std::string& bytes, std::size_t filled) {
    while (filled < bytes.size()) {
        const ssize_t count = recv(socket, &bytes[filled], bytes.size() - filled, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return true;
}

}  // namespace

void MessageWriter::put(const Value& value) {
    if (value.is_none()) return put(ValueTag::None);
    if (value.is_bool()) return (*this)(ValueTag::Flag, value.flag());
    if (value.is_integer()) return (*this)(ValueTag::Integer, value.integer());
    if (value.is_number()) return (*this)(ValueTag::Real, value.number());
    if (value.is_text()) return (*this)(ValueTag::Text, value.text());
    if (value.is_list()) return put(value.list());
    if (!value.is_dict()) return (*this)(ValueTag::Opaque, value.opaque().type_name);
    put(ValueTag::Dict);
    for (const auto& [key, item] : value.dict()) (*this)(ValueTag::Text, key, item);
    put(ValueTag::End);
}

void MessageWriter::put(const Value::List& list) {
    put(ValueTag::List);
    for (const Value& item : list) put(item);
    put(ValueTag::End);
}

std::string MessageWriter::finish() && {
    const std::uint64_t payload = bytes_.size() - kHeaderBytes;
    std::memcpy(bytes_.data(), &payload, sizeof payload);
    return std::move(bytes_);
}

MessageReader::MessageReader(std::string_view& bytes) {
    expect_sound(is_whole_message(bytes));
    rest_ = bytes.substr(kHeaderBytes, promised_size(bytes));
    bytes.remove_prefix(kHeaderBytes + rest_.size());
}

std::string_view MessageReader::take(std::size_t size) {
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

void MessageReader::get(Value::List& list) {
    expect_sound(next<ValueTag>() == ValueTag::List);
    list = std::move(next_value(ValueTag::List, 0).list());
}

Value MessageReader::next_value(ValueTag tag, int depth) {
    expect_sound(depth <= kMaxDepth + 1);
    if (tag == ValueTag::None) return {};
    if (tag == ValueTag::Flag) return next<bool>();
    if (tag == ValueTag::Integer) return next<std::int64_t>();
    if (tag == ValueTag::Real) return next<double>();
    if (tag == ValueTag::Text) return next<std::string>();
    if (tag == ValueTag::Opaque) return Value::Opaque{next<std::string>()};
    if (tag == ValueTag::List) {
        Value::List items;
        while ((tag = next<ValueTag>()) != ValueTag::End) items.push_back(next_value(tag, depth + 1));
        return items;
    }
    expect_sound(tag == ValueTag::Dict);
    Value::Dict entries;
    while ((tag = next<ValueTag>()) == ValueTag::Text) {
        auto key = next<std::string>();
        entries.emplace_back(std::move(key), next_value(next<ValueTag>(), depth + 1));
    }
    expect_sound(tag == ValueTag::End);
    return entries;
}

bool is_whole_message(std::string_view bytes) {
    return bytes.size() >= kHeaderBytes && bytes.size() - kHeaderBytes >= promised_size(bytes);
}

bool send_message(int socket, std::string_view message) {
    while (!message.empty()) {
        const ssize_t count = send(socket, message.data(), message.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) message.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

std::string receive_bytes_of_message(int socket) {
    std::string bytes(kEmptyMessage);
    if (!receive_from(socket, bytes, 0)) return {};
    bytes.resize(kHeaderBytes + promised_size(bytes));
    if (!receive_from(socket, bytes, kHeaderBytes)) return {};
    return bytes;
}

}  // namespace animspec
