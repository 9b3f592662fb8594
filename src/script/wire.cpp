#include "script/wire.hpp"

#include <cstring>

namespace animspec::script {
namespace {

enum class Tag : char { None, False, True, Integer, Real, Text, Opaque, List, Dict, End };

using WireSize = std::uint32_t;
constexpr std::size_t kHeaderBytes = sizeof(Outcome) + sizeof(WireSize);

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

}  // namespace

MessageWriter::MessageWriter(Outcome outcome) {
    put(bytes_, outcome);
    put(bytes_, WireSize{0});
}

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

std::string MessageWriter::finish() && {
    const auto payload = static_cast<WireSize>(bytes_.size() - kHeaderBytes);
    std::memcpy(bytes_.data() + sizeof(Outcome), &payload, sizeof payload);
    return std::move(bytes_);
}

bool is_whole_message(std::string_view bytes) {
    return bytes.size() >= kHeaderBytes &&
           bytes.size() - kHeaderBytes >= MessageReader(bytes.substr(sizeof(Outcome))).take<WireSize>();
}

std::optional<Message> decode_message(std::string_view bytes) {
    try {
        MessageReader reader(bytes);
        Message message{reader.take<Outcome>()};
        const auto payload = reader.take<WireSize>();
        if (payload != bytes.size() - kHeaderBytes) return std::nullopt;
        if (payload > 0) message.value = reader.value(reader.take<Tag>(), 0);
        if (reader.at_end()) return message;
        return std::nullopt;
    } catch (const DamagedMessage&) {
        return std::nullopt;
    }
}

}  // namespace animspec::script
