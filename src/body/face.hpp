// The standard expressions, and what a morph of one face is on another.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "body/body.hpp"

namespace animspec {

/// Whether it is one of VRM 1's expressions, such as "happy", "blink" and "aa".
bool is_standard_expression(std::string_view name);

/// Gives a face each standard expression that its file does not bind, from whichever targets mean the same.
/// One for which the rig has none is left with no binds.
void add_standard_expressions(Morphs& morphs);

/// The expression of exactly that name. A `Body` has every standard one.
std::optional<int> expression_named(const Morphs& morphs, std::string_view name);

/// The expression that works a target and nothing else, with the weight at which it does.
std::optional<Morph::Bind> expression_of(const Morphs& morphs, int target);

/// For each of the morphs `chosen` of `from`, those of `onto` that mean the same, and how much of its weight
/// each takes.
std::vector<std::vector<Morph::Bind>> pair_morphs(const Body& from, const std::vector<int>& chosen,
                                                  const Body& onto);

}  // namespace animspec
