#pragma once

#include "base/value.hpp"
#include "motion/contacts/detect.hpp"

namespace animspec {

/// The rule for a clip whose feet nobody has placed.
const ContactRule& rule_for_style(const Value& style);

/// Gives a take its trajectory and its contacts. A pace or landings that it has already are kept.
void find_contacts(const Body& body, const Ground& ground, const ContactRule& rule, Take& take,
                   std::optional<int> limp_after = {});

}  // namespace animspec
