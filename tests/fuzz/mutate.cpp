#include "fuzz/mutate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace animspec::fuzz {
namespace {

using Kind = Shape::Kind;

constexpr std::array<std::int64_t, 18> kEdgeIntegers{
    0,         1,          -1,       2, 3, 4, 12, 90, 180, 255, 5121, 5123, 5126, 65536, 1'000'000'000,
    INT32_MAX, UINT32_MAX, INT64_MAX};
constexpr std::array kEdgeReals{0.5, -0.5, 1e-3, 1e-9, 1e-30, 1e-160, 5e-324, -1e9, 1e12, 1e38, 1e300};
constexpr int kMaxInventedDepth = 8;

void set_key(Value::Dict& entries, std::string_view key, Value value) {
    std::erase_if(entries, [key](const Value::Entry& entry) { return entry.first == key; });
    entries.emplace_back(key, std::move(value));
}

}  // namespace

/// Every part of a tree. Its keys and texts join the words, so that names come to refer to each other.
std::vector<Value*> Mutator::survey(Value& tree) {
    std::vector<Value*> parts{&tree};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Value& part = *parts[i];
        if (part.is_text()) words_.push_back(part.text());
        if (part.is_list()) {
            for (Value& item : part.list()) parts.push_back(&item);
        }
        if (!part.is_dict()) continue;
        for (Value::Entry& entry : part.dict()) {
            if (one_in(4)) words_.push_back(entry.first);
            parts.push_back(&entry.second);
        }
    }
    return parts;
}

Value Mutator::number_near(const Value& number) {
    if (one_in(3)) return one_in(2) ? Value(pick(kEdgeIntegers)) : Value(pick(kEdgeReals));
    const double step = static_cast<double>(below(9)) - 4;
    return one_in(2) ? number.number() + step : number.number() * step / 2;
}

Value Mutator::number_in(const Range& range) {
    if (one_in(12)) return one_in(2) ? range.low : range.high;
    const double modest =
        one_in(2) ? static_cast<double>(below(16)) : static_cast<double>(below(200)) / 100 - 1;
    return std::clamp(one_in(6) ? number_near(modest).number() : modest, range.low, range.high);
}

template <class Item>
void Mutator::disturb_items(std::vector<Item>& items, Item newcomer) {
    if (items.empty() || one_in(4)) {
        items.push_back(std::move(newcomer));
    } else if (one_in(3)) {
        items.push_back(Item(pick(items)));
    } else if (one_in(2)) {
        items.erase(items.begin() + below(items.size()));
    } else {
        std::swap(pick(items), pick(items));
    }
}

void Mutator::disturb_part(Value& part, const Value& other) {
    if (one_in(12) || part.is_none()) {
        part = one_in(4) ? Value() : other;
    } else if (part.is_bool()) {
        part = !part.flag();
    } else if (part.is_number()) {
        part = number_near(part);
    } else if (part.is_text()) {
        part = pick(words_);
    } else if (part.is_list()) {
        disturb_items(part.list(), other);
    } else if (!part.dict().empty() && one_in(3)) {
        pick(part.dict()).first = pick(words_);
    } else {
        disturb_items(part.dict(), {pick(words_), other});
    }
}

void Mutator::disturb(Value& tree) {
    do {
        const std::vector<Value*> parts = survey(tree);
        const Value other = *pick(parts);
        disturb_part(*pick(parts), other);
    } while (one_in(3));
}

Value Mutator::invent(const Shape& shape, int depth) {
    if (depth > kMaxInventedDepth) return {};
    Value::List items;
    Value::Dict entries;
    switch (shape.kind) {
        case Kind::Flag:
            return !one_in(4);
        case Kind::Number:
            return number_in(shape.range);
        case Kind::Integer:
            return std::round(number_in(shape.range).number());
        case Kind::Choice:
            return pick(shape.choices);
        case Kind::Either:
            return invent(*pick(shape.members), depth + 1);
        case Kind::List:
            items.resize(shape.length > 0 ? shape.length : 1 + below(2));
            for (Value& item : items) item = invent(*shape.members.front(), depth + 1);
            return items;
        case Kind::Map:
            return Value::Dict{{pick(words_), invent(*shape.members.front(), depth + 1)}};
        case Kind::Record:
            for (const KeyInfo& key : shape.keys) {
                if (key.required || one_in(4)) entries.emplace_back(key.key, invent(*key.shape, depth + 1));
            }
            return entries;
        default:
            return pick(words_);
    }
}

void Mutator::grow(Value& tree, const Shape& shape) {
    if (shape.kind == Kind::Either) return grow(tree, *pick(shape.members));
    if (shape.kind == Kind::List && tree.is_list() && !tree.list().empty()) {
        if (shape.length == 0 && one_in(4)) tree.list().emplace_back();
        return grow(one_in(3) ? tree.list().back() : pick(tree.list()), *shape.members.front());
    }
    if (shape.kind == Kind::Map && tree.is_dict() && !tree.dict().empty()) {
        if (one_in(4)) return set_key(tree.dict(), pick(words_), invent(*shape.members.front(), 0));
        return grow(pick(tree.dict()).second, *shape.members.front());
    }
    if (shape.kind != Kind::Record || !tree.is_dict() || shape.keys.empty()) {
        tree = invent(shape, 0);
        return;
    }
    if (!tree.dict().empty() && !one_in(3)) {
        Value::Entry& entry = pick(tree.dict());
        for (const KeyInfo& key : shape.keys) {
            if (key.key == entry.first) return grow(entry.second, *key.shape);
        }
    }
    const KeyInfo& key = pick(shape.keys);
    set_key(tree.dict(), key.key, invent(*key.shape, 0));
}

}  // namespace animspec::fuzz
