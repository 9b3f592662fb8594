#include <cmath>
#include <limits>

#include "script/plain/expression.hpp"

namespace animspec::script {
namespace {

std::optional<Value> calculate_reals(double left, Operation operation, double right) {
    double result = std::numeric_limits<double>::quiet_NaN();
    if (operation == Operation::Add) result = left + right;
    if (operation == Operation::Subtract) result = left - right;
    if (operation == Operation::Multiply) result = left * right;
    if (operation == Operation::Divide && right != 0) result = left / right;
    if (!std::isfinite(result)) return std::nullopt;
    return result;
}

bool is_exact_as_real(std::int64_t number) {
    constexpr std::int64_t largest = std::int64_t{1} << std::numeric_limits<double>::digits;
    return number >= -largest && number <= largest;
}

std::optional<Value> calculate_integers(std::int64_t left, Operation operation, std::int64_t right) {
    std::int64_t result = 0;
    bool overflows = false;
    switch (operation) {
        case Operation::Add:
            overflows = __builtin_add_overflow(left, right, &result);
            break;
        case Operation::Subtract:
            overflows = __builtin_sub_overflow(left, right, &result);
            break;
        case Operation::Multiply:
            overflows = __builtin_mul_overflow(left, right, &result);
            break;
        case Operation::Divide:
            // Python rounds once, after an exact division.
            if (!is_exact_as_real(left) || !is_exact_as_real(right)) return std::nullopt;
            return calculate_reals(static_cast<double>(left), operation, static_cast<double>(right));
        case Operation::FloorDivide:
            if (right == 0 || left == std::numeric_limits<std::int64_t>::min()) return std::nullopt;
            result = left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
            break;
    }
    if (overflows) return std::nullopt;
    return result;
}

}  // namespace

std::optional<Value> calculate(const Value& left, Operation operation, const Value& right) {
    if (left.is_integer() && right.is_integer())
        return calculate_integers(left.integer(), operation, right.integer());
    return calculate_reals(left.number(), operation, right.number());
}

}  // namespace animspec::script
