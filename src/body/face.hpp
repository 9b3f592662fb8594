// What a name means on a face, whichever scheme its morphs follow.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "anim/morph.hpp"

namespace animspec {

/// Whether it is one of VRM 1's expressions, such as "happy", "blink" and "aa".
bool is_standard_expression(std::string_view name);

/// Gives a face each standard expression that its file does not bind, from whichever targets mean the same.
/// One for which the rig has none is left with no binds.
void add_standard_expressions(Morphs& morphs);

/// An expression, or the targets of that name on every mesh. Empty if there is neither.
std::vector<int> find_morphs(const Morphs& morphs, std::string_view name);

/// Whether a morph changes a mesh.
inline bool shows(const Morph& morph) {
    return !morph.is_expression() || !morph.binds.empty();
}

/// The expression that works a target and nothing else, with the weight at which it does.
std::optional<Morph::Bind> expression_of(const Morphs& morphs, int target);

/// For each morph of `from`, the morphs of `onto` that mean the same, and how much of its weight each takes.
std::vector<std::vector<Morph::Bind>> pair_morphs(const Morphs& from, const Morphs& onto);

/// For each morph, the same one on the other side of the face, or else itself.
std::vector<int> morph_twins(const Morphs& morphs);

}  // namespace animspec
