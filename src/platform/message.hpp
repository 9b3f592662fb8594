// The one form in which animspec's processes talk to each other. Both sides are of one build, so numbers
// travel in the machine's own form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace animspec {

constexpr int kMaxDepth = 64;

/// Builds a message: its size, and one value written depth first. With no value, it means None.
class MessageWriter {
public:
    MessageWriter();

    void none();
    void flag(bool flag);
    void integer(std::int64_t number);
    void real(double number);
    void text(std::string_view text);
    void opaque(std::string_view type_name);
    void begin_list();
    void begin_dict();  ///< Then a `text` and a value for each entry.
    void end();
    void plain(const Value& whole);  ///< Of flags, numbers, texts and lists.

    std::size_t size() const { return bytes_.size(); }
    std::string finish() &&;

private:
    std::string bytes_;
};

/// The whole of a message with no value, which a signal handler can send.
constexpr std::string_view kEmptyMessage{"\0\0\0\0\0\0\0\0", 8};

std::string encode_message(const Value& value);

/// Whether `bytes` hold as much as their header promises.
bool is_whole_message(std::string_view bytes);

/// Takes one message from the start of `bytes`. Nothing if it is cut short or damaged.
std::optional<Value> take_message(std::string_view& bytes);

// Over a stream socket. They fail if the other side has gone.
bool send_message(int socket, const Value& value);
std::optional<Value> receive_message(int socket);

}  // namespace animspec
