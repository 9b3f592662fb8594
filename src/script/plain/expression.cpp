#include "script/plain/expression.hpp"

#include <algorithm>

#include "platform/message.hpp"
#include "script/task.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

// Well within the worker's limits, and those of CPython's compiler, so that only they report an excess.
constexpr int kMaxPlainDepth = 50;
constexpr std::size_t kMaxCopiedValues = 500'000;
constexpr std::size_t kMaxCopiedBytes = std::size_t{16} << 20U;
constexpr int kMaxOperators = 100;
static_assert(kMaxPlainDepth + 1 < kMaxDepth && kMaxCopiedValues < kMaxValues);

constexpr std::string_view kTooDeep = "nesting of more than 50 levels";

/// Most lists are vectors, and most dicts a bone's angles.
constexpr std::size_t kUsualItems = 4;
constexpr std::size_t kMaxKeysToComparePairwise = 24;

[[noreturn]] void give_up(std::size_t at, std::string_view what) {
    throw Obstacle{Obstacle::Kind::Unsupported, at, what};
}

bool could_be_integer(std::string_view key) {
    if (key.starts_with('-')) key.remove_prefix(1);
    return !key.empty() && std::ranges::all_of(key, is_digit);
}

bool may_repeat_keys(const Value::Dict& entries) {
    if (entries.size() > kMaxKeysToComparePairwise) return true;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        for (auto earlier = entries.begin(); earlier != entry; ++earlier) {
            if (earlier->first[0] == entry->first[0] && earlier->first == entry->first) return true;
        }
    }
    return false;
}

}  // namespace

Object ExpressionReader::read() {
    Object object;
    object.is_tuple = read_item(object.value);
    return object;
}

void ExpressionReader::open_bracket() {
    if (scanner_.depth() == kMaxPlainDepth) give_up(scanner_.offset(), kTooDeep);
    scanner_.open_bracket();
}

bool ExpressionReader::read_item(Value& value) {
    operators_ = 0;
    return read_sum(value);
}

bool ExpressionReader::read_sum(Value& value) {
    const bool is_tuple = read_product(value);
    while (scanner_.peek() == '+' || scanner_.peek() == '-') {
        const std::size_t at = scanner_.offset();
        const Operation operation = scanner_.peek() == '+' ? Operation::Add : Operation::Subtract;
        count_operator();
        scanner_.take(scanner_.peek());
        Value right;
        read_product(right);
        apply(value, operation, right, at);
    }
    return is_tuple;
}

bool ExpressionReader::read_product(Value& value) {
    const bool is_tuple = read_signed(value);
    while (scanner_.peek() == '*' || scanner_.peek() == '/') {
        const std::size_t at = scanner_.offset();
        count_operator();
        if (scanner_.take("**")) give_up(at, "the operator \"**\"");
        Operation operation = scanner_.peek() == '*' ? Operation::Multiply : Operation::Divide;
        if (scanner_.take("//"))
            operation = Operation::FloorDivide;
        else
            scanner_.take(scanner_.peek());
        Value right;
        read_signed(right);
        apply(value, operation, right, at);
    }
    return is_tuple;
}

bool ExpressionReader::read_signed(Value& value) {
    const auto at_sign = [this] { return scanner_.peek() == '-' || scanner_.peek() == '+'; };
    if (!at_sign()) return read_atom(value);
    const std::size_t at = scanner_.offset();
    int sign = 1;
    // Only brackets recurse, so that their limit bounds the stack of a host's thread.
    while (at_sign()) {
        count_operator();
        if (scanner_.peek() == '-') sign = -sign;
        scanner_.take(scanner_.peek());
    }
    read_atom(value);
    apply(value, Operation::Multiply, sign, at);  // Unlike 0 - x, this gives -0.0.
    return false;
}

bool ExpressionReader::read_atom(Value& value) {
    if (scanner_.at_number()) {
        value = scanner_.take_number();
    } else if (scanner_.at_string()) {
        std::string text;
        scanner_.take_strings(text);
        value = std::move(text);
    } else if (scanner_.peek() == '{') {
        value = read_dict();
    } else if (scanner_.peek() == '[') {
        open_bracket();
        value = read_items({}, ']');
    } else {
        return scanner_.peek() == '(' ? read_parentheses(value) : read_name(value);
    }
    return false;
}

bool ExpressionReader::read_name(Value& value) {
    const std::size_t at = scanner_.offset();
    const std::string_view name = scanner_.take_name();
    if (name == "True" || name == "False") {
        value = name == "True";
    } else if (name != "None") {
        const auto variable = variables_.find(name);
        if (variable == variables_.end()) throw Obstacle{Obstacle::Kind::NoValue, at};
        count_copy(variable->second.value, scanner_.depth(), at);
        value = variable->second.value;
        return variable->second.is_tuple;
    }
    return false;
}

bool ExpressionReader::read_parentheses(Value& value) {
    open_bracket();
    Value::List items;
    if (scanner_.peek() != ')') {
        const bool is_tuple = read_sum(value);
        if (!scanner_.take(',')) {
            scanner_.close_bracket(')');
            return is_tuple;
        }
        items.reserve(kUsualItems);
        items.push_back(std::move(value));
    }
    value = read_items(std::move(items), ')');
    return true;
}

Value::List ExpressionReader::read_items(Value::List items, char closing) {
    items.reserve(kUsualItems);
    while (scanner_.peek() != closing) {
        read_item(items.emplace_back());
        if (!scanner_.take(',')) break;
    }
    scanner_.close_bracket(closing);
    return items;
}

Value::Dict ExpressionReader::read_dict() {
    const std::size_t start = scanner_.offset();
    open_bracket();
    Value::Dict entries;
    entries.reserve(kUsualItems);
    while (scanner_.peek() != '}') {
        const std::size_t at = scanner_.offset();
        if (scanner_.take("**")) {
            Value other;
            read_item(other);
            if (!other.is_dict()) give_up(at, "\"**\" before what is not a dict");
            std::move(other.dict().begin(), other.dict().end(), std::back_inserter(entries));
        } else {
            auto& [key, value] = entries.emplace_back();
            read_key(key);
            if (entries.size() == 1 && (scanner_.peek() == ',' || scanner_.peek() == '}'))
                give_up(start, "a set");
            scanner_.expect(':');
            read_item(value);
        }
        if (!scanner_.take(',')) break;
    }
    scanner_.close_bracket('}');
    if (may_repeat_keys(entries)) merge_repeated_keys(entries, start);
    return entries;
}

void ExpressionReader::read_key(std::string& key) {
    const std::size_t at = scanner_.offset();
    scanner_.take_strings(key);
    if (scanner_.peek() == ':' && scanner_.offset() > at) return;
    scanner_.go_back_to(at);
    Value computed;
    read_item(computed);
    if (scanner_.peek() != ':') return;  // The caller says what is wrong.
    if (!computed.is_text() && !computed.is_integer())
        give_up(at, "a key that is neither a string nor a whole number");
    has_integer_keys_ = has_integer_keys_ || computed.is_integer();
    key = computed.is_text() ? computed.text() : std::to_string(computed.integer());
}

/// As in Python, a key keeps its first place and takes its last value.
void ExpressionReader::merge_repeated_keys(Value::Dict& entries, std::size_t at) {
    Value::Dict merged;
    merged.reserve(entries.size());
    std::unordered_map<std::string, std::size_t> places;
    for (Value::Entry& entry : entries) {
        const auto [place, is_new] = places.try_emplace(entry.first, merged.size());
        if (is_new) {
            merged.push_back(std::move(entry));
            continue;
        }
        // 1 and "1" are two keys to Python, and here both are text by now.
        if (has_integer_keys_ && could_be_integer(entry.first))
            give_up(at, "a dict that has one number as a key twice");
        repeats_a_key_ = true;
        merged[place->second].second = std::move(entry.second);
    }
    entries = std::move(merged);
}

void ExpressionReader::apply(Value& left, Operation operation, const Value& right, std::size_t at) {
    if (!left.is_number() || !right.is_number()) give_up(at, "arithmetic on what is not a number");
    std::optional<Value> result = calculate(left, operation, right);
    if (result) {
        left = std::move(*result);
        return;
    }
    if (right.number() == 0) give_up(at, "a division by zero");
    const bool floors_real =
        operation == Operation::FloorDivide && !(left.is_integer() && right.is_integer());
    give_up(at, floors_real ? "\"//\" on a float" : "arithmetic on numbers this large");
}

void ExpressionReader::count_operator() {
    if (++operators_ > kMaxOperators) give_up(scanner_.offset(), "a value with more than 100 operators");
}

/// Python shares a variable's value where this copies it, so a few lines could ask for any amount of memory.
void ExpressionReader::count_copy(const Value& value, int depth, std::size_t at) {
    if (depth > kMaxPlainDepth) give_up(at, kTooDeep);
    if (++copied_values_ > kMaxCopiedValues)
        give_up(at, "a file whose names stand for more than 500,000 values");
    if (value.is_text()) copied_bytes_ += value.text().size();
    if (value.is_list()) {
        for (const Value& item : value.list()) count_copy(item, depth + 1, at);
    }
    if (value.is_dict()) {
        for (const auto& [key, item] : value.dict()) {
            copied_bytes_ += key.size();
            count_copy(item, depth + 1, at);
        }
    }
    if (copied_bytes_ > kMaxCopiedBytes) give_up(at, "a file whose names stand for more than 16 MB of text");
}

}  // namespace animspec::script
