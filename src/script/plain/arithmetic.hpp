#pragma once

#include <optional>

#include "base/value.hpp"

namespace animspec::script {

enum class Operation { Add, Subtract, Multiply, Divide, FloorDivide };

/// What Python gives for two numbers. Nothing where it would raise an exception or need more than 64 bits,
/// for a result that is not finite, and for `//` on a float.
std::optional<Value> calculate(const Value& left, Operation operation, const Value& right);

}  // namespace animspec::script
