#include "platform/message.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>

namespace animspec {
namespace {

enum class Tag : char { None, False, True, Integer, Real, Text, Opaque, List, Dict, End };

using WireSize = std::uint64_t;
constexpr std::size_t kHeaderBytes = sizeof(WireSize);

template <class T>
void put(std::string& bytes, T item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
}

void put_text(std::string& bytes, Tag tag, std::string_view text) {
    put(bytes, tag);
    put(bytes, static_cast<WireSize>(text.size()));
    bytes.append(text);
}

struct DamagedMessage {};

class MessageReader {
public:
    explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

    bool at_end() const { return rest_.empty(); }

    template <class T>
    T take() {
        T item;
        std::memcpy(&item, take_bytes(sizeof item).data(), sizeof item);
        return item;
    }

    Value value(Tag tag, int depth) {
        if (depth > kMaxDepth + 1) throw DamagedMessage{};
        switch (tag) {
            case Tag::None:
                return {};
            case Tag::False:
                return false;
            case Tag::True:
                return true;
            case Tag::Integer:
                return take<std::int64_t>();
            case Tag::Real:
                return take<double>();
            case Tag::Text:
                return text();
            case Tag::Opaque:
                return Value::Opaque{text()};
            case Tag::List:
                return list(depth);
            case Tag::Dict:
                return dict(depth);
            default:
                throw DamagedMessage{};
        }
    }

private:
    std::string_view take_bytes(std::size_t count) {
        if (count > rest_.size()) throw DamagedMessage{};
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::string text() { return std::string(take_bytes(take<WireSize>())); }

    Value::List list(int depth) {
        Value::List items;
        for (Tag tag = take<Tag>(); tag != Tag::End; tag = take<Tag>())
            items.push_back(value(tag, depth + 1));
        return items;
    }

    Value::Dict dict(int depth) {
        Value::Dict entries;
        for (Tag tag = take<Tag>(); tag != Tag::End; tag = take<Tag>()) {
            if (tag != Tag::Text) throw DamagedMessage{};
            std::string key = text();
            entries.emplace_back(std::move(key), value(take<Tag>(), depth + 1));
        }
        return entries;
    }

    std::string_view rest_;
};

bool receive_exactly(int socket, char* target, std::size_t size) {
    for (std::size_t filled = 0; filled < size;) {
        const ssize_t count = recv(socket, target + filled, size - filled, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return true;
}

}  // namespace

MessageWriter::MessageWriter() : bytes_(kEmptyMessage) {}

void MessageWriter::none() {
    put(bytes_, Tag::None);
}

void MessageWriter::flag(bool flag) {
    put(bytes_, flag ? Tag::True : Tag::False);
}

void MessageWriter::integer(std::int64_t number) {
    put(bytes_, Tag::Integer);
    put(bytes_, number);
}

void MessageWriter::real(double number) {
    put(bytes_, Tag::Real);
    put(bytes_, number);
}

void MessageWriter::text(std::string_view text) {
    put_text(bytes_, Tag::Text, text);
}

void MessageWriter::opaque(std::string_view type_name) {
    put_text(bytes_, Tag::Opaque, type_name);
}

void MessageWriter::begin_list() {
    put(bytes_, Tag::List);
}

void MessageWriter::begin_dict() {
    put(bytes_, Tag::Dict);
}

void MessageWriter::end() {
    put(bytes_, Tag::End);
}

void MessageWriter::plain(const Value& whole) {
    if (whole.is_bool()) return flag(whole.flag());
    if (whole.is_integer()) return integer(whole.integer());
    if (whole.is_number()) return real(whole.number());
    if (whole.is_text()) return text(whole.text());
    if (!whole.is_list()) return none();
    begin_list();
    for (const Value& item : whole.list()) plain(item);
    end();
}

std::string MessageWriter::finish() && {
    const auto payload = static_cast<WireSize>(bytes_.size() - kHeaderBytes);
    std::memcpy(bytes_.data(), &payload, sizeof payload);
    return std::move(bytes_);
}

bool is_whole_message(std::string_view bytes) {
    return bytes.size() >= kHeaderBytes &&
           bytes.size() - kHeaderBytes >= MessageReader(bytes).take<WireSize>();
}

std::string encode_message(const Value& value) {
    MessageWriter writer;
    writer.plain(value);
    return std::move(writer).finish();
}

std::optional<Value> take_message(std::string_view& bytes) {
    if (!is_whole_message(bytes)) return std::nullopt;
    const std::string_view payload = bytes.substr(kHeaderBytes, MessageReader(bytes).take<WireSize>());
    bytes.remove_prefix(kHeaderBytes + payload.size());
    try {
        MessageReader reader(payload);
        Value value = reader.at_end() ? Value() : reader.value(reader.take<Tag>(), 0);
        if (reader.at_end()) return value;
        return std::nullopt;
    } catch (const DamagedMessage&) {
        return std::nullopt;
    }
}

bool send_message(int socket, const Value& value) {
    const std::string bytes = encode_message(value);
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

std::optional<Value> receive_message(int socket) {
    std::string bytes(kEmptyMessage);
    if (!receive_exactly(socket, bytes.data(), kHeaderBytes)) return std::nullopt;
    bytes.resize(kHeaderBytes + MessageReader(bytes).take<WireSize>());
    if (!receive_exactly(socket, bytes.data() + kHeaderBytes, bytes.size() - kHeaderBytes))
        return std::nullopt;
    std::string_view whole = bytes;
    return take_message(whole);
}

}  // namespace animspec
