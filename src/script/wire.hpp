// What a worker sends to its parent. Both are of one build, so numbers travel in the machine's own form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace animspec::script {

constexpr int kMaxDepth = 64;
constexpr std::size_t kMaxValues = 10'000'000;
constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20U;

/// The first byte of a message.
enum class Outcome : char { Globals = 'G', Fault = 'F', Timeout = 'T' };

/// Builds a message: the outcome, the size of the rest, and one value written depth first.
class MessageWriter {
public:
    explicit MessageWriter(Outcome outcome);

    void none();
    void flag(bool flag);
    void integer(std::int64_t number);
    void real(double number);
    void text(std::string_view text);
    void opaque(std::string_view type_name);
    void begin_list();
    void begin_dict();  ///< Then a `text` and a value for each entry.
    void end();

    std::size_t size() const { return bytes_.size(); }
    std::string finish() &&;

private:
    std::string bytes_;
};

struct Message {
    Outcome outcome = Outcome::Globals;
    Value value;
};

/// Whether `bytes` hold as much as their header promises.
bool is_whole_message(std::string_view bytes);

/// Nothing if the bytes are cut short or damaged.
std::optional<Message> decode_message(std::string_view bytes);

}  // namespace animspec::script
