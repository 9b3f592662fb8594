#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "base/value.hpp"
#include "script/plain/scanner.hpp"

namespace animspec::script {

enum class Operation { Add, Subtract, Multiply, Divide, FloorDivide };

/// What Python gives for two numbers. Nothing where it would raise an exception or need more than 64 bits,
/// for a result that is not finite, and for `//` on a float.
std::optional<Value> calculate(const Value& left, Operation operation, const Value& right);

/// A value, with the one thing about its Python type that `Value` forgets.
struct Object {
    Value value;
    bool is_tuple = false;
};

using Variables = std::unordered_map<std::string_view, Object>;

/// Evaluates the expressions of one file. Throws an `Obstacle` at one that is not plain data.
class ExpressionReader {
public:
    ExpressionReader(Scanner& scanner, const Variables& variables)
        : scanner_(scanner), variables_(variables) {}

    Object read();

    /// Passes an opening bracket, unless too many are open.
    void open_bracket();

    /// Whether any dict so far was given a key twice.
    bool repeats_a_key() const { return repeats_a_key_; }

private:
    // Each fills `value`, which is None, where it will stay. They return whether it is a tuple.
    bool read_item(Value& value);
    bool read_sum(Value& value);
    bool read_product(Value& value);
    bool read_signed(Value& value);
    bool read_atom(Value& value);
    bool read_name(Value& value);
    bool read_parentheses(Value& value);

    Value::List read_items(Value::List items, char closing);
    Value::Dict read_dict();
    void read_key(std::string& key);
    void merge_repeated_keys(Value::Dict& entries, std::size_t at);
    void apply(Value& left, Operation operation, const Value& right, std::size_t at);
    void count_operator();
    void count_copy(const Value& value, int depth, std::size_t at);

    Scanner& scanner_;
    const Variables& variables_;
    std::size_t copied_values_ = 0;
    std::size_t copied_bytes_ = 0;
    int operators_ = 0;  ///< In the item that is being read.
    bool has_integer_keys_ = false;
    bool repeats_a_key_ = false;
};

}  // namespace animspec::script
