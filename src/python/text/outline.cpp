#include "python/text/outline.hpp"

#include <algorithm>

namespace animspec::python {
namespace {

/// Expressions looked at for one origin. This bounds both time and recursion, whatever the text.
constexpr int kMaxVisits = 500;

std::string step_text(const Origin::Step& step) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr ? *key : std::to_string(std::get<std::size_t>(step));
}

}  // namespace

Outline::Outline(std::string_view text)
    : text_(text), tokens_(tokenize(text)), assignments_(find_assignments(tokens_)) {}

std::optional<Extent> Outline::find(const Origin& origin) {
    if (origin.empty()) return std::nullopt;
    const std::vector<Origin::Step> steps = origin.steps();
    wants_key_ = origin.points_at_key();
    visits_left_ = kMaxVisits;
    const auto match = in_variable(step_text(steps.front()), tokens_.size(), Steps(steps).subspan(1));
    if (!match) return std::nullopt;
    const std::string_view first = tokens_[match->phrase.begin].text;
    const std::string_view last = tokens_[match->phrase.end - 1].text;
    return Extent{static_cast<std::size_t>(first.data() - text_.data()),
                  static_cast<std::size_t>(last.data() - text_.data()) + last.size()};
}

Outline::Match Outline::in_expression(Phrase phrase, Steps steps) {
    const Match here{phrase, steps.size()};
    if (--visits_left_ < 0) return here;
    if (const auto inner = inside_parentheses(tokens_, phrase)) return in_expression(*inner, steps);
    if (is_name(phrase)) return in_variable(tokens_[phrase.begin].text, phrase.begin, steps).value_or(here);
    if (steps.empty()) return here;

    const IndexedDisplay& indexed = display_at(phrase);
    if (const auto* key = std::get_if<std::string>(&steps.front()))
        return in_dict(indexed, *key, steps).value_or(here);
    const std::size_t index = std::get<std::size_t>(steps.front());
    const std::vector<Phrase>& items = indexed.display.items;
    return index < items.size() ? in_entry(items[index], items[index], steps.subspan(1)) : here;
}

Outline::Match Outline::in_entry(Phrase key, Phrase value, Steps steps) {
    return steps.empty() && wants_key_ ? Match{key} : in_expression(value, steps);
}

std::optional<Outline::Match> Outline::in_variable(std::string_view name, std::size_t used_at, Steps steps) {
    const auto named = assignments_.find(name);
    if (named == assignments_.end()) return std::nullopt;
    const Assignment* binding = binding_of(name, used_at);
    // A change to an item counts even after the use, since both names share one object.
    const Assignment* latest = binding;
    for (const Assignment& change : named->second) {
        if (binding != nullptr && &change <= binding) continue;
        if (change.subscripts.empty() && binding != nullptr) break;
        if (!change.subscripts.empty() && assigns_to(change, steps)) latest = &change;
    }
    if (latest == nullptr) return std::nullopt;
    const Phrase key = latest->subscripts.empty() ? latest->name : latest->subscripts.back();
    return in_entry(key, latest->value, steps.subspan(latest->subscripts.size()));
}

std::optional<Outline::Match> Outline::in_dict(const IndexedDisplay& dict, const std::string& key,
                                               Steps steps) {
    const auto own = dict.by_key.find(key);
    const bool has_own = own != dict.by_key.end();
    for (std::size_t left = dict.display.merged.size(); left > 0; --left) {
        const Phrase merged = dict.display.merged[left - 1];
        if (has_own && merged.begin < own->second.key.begin) break;
        if (merged.empty()) continue;
        const Match match = in_expression(merged, steps);
        if (match.steps_left < steps.size()) return match;
    }
    if (!has_own) return std::nullopt;
    return in_entry(own->second.key, own->second.value, steps.subspan(1));
}

/// Kept, so that many findings in one large dict do not each read all of it.
const Outline::IndexedDisplay& Outline::display_at(Phrase phrase) {
    const auto [place, is_new] = displays_.try_emplace(phrase.begin * (tokens_.size() + 1) + phrase.end);
    IndexedDisplay& indexed = place->second;
    if (!is_new) return indexed;
    indexed.display = parse_display(tokens_, phrase);
    for (const Display::Entry& entry : indexed.display.entries) {
        const auto key = entry.is_keyword ? std::string(tokens_[entry.key.begin].text) : key_of(entry.key);
        if (key) indexed.by_key[*key] = entry;
    }
    return indexed;
}

/// The last `name = ...` that is complete before the token `used_at`.
const Assignment* Outline::binding_of(std::string_view name, std::size_t used_at) const {
    const auto named = assignments_.find(name);
    if (named == assignments_.end()) return nullptr;
    const auto found =
        std::find_if(named->second.rbegin(), named->second.rend(), [&](const Assignment& assignment) {
            return assignment.subscripts.empty() && assignment.value.end <= used_at;
        });
    return found == named->second.rend() ? nullptr : &*found;
}

/// A literal, or a name for one.
std::optional<std::string> Outline::key_of(Phrase phrase) const {
    const Assignment* binding =
        is_name(phrase) ? binding_of(tokens_[phrase.begin].text, phrase.begin) : nullptr;
    return literal_key(tokens_, binding != nullptr ? binding->value : phrase);
}

bool Outline::assigns_to(const Assignment& assignment, Steps steps) const {
    return assignment.subscripts.size() <= steps.size() &&
           std::equal(assignment.subscripts.begin(), assignment.subscripts.end(), steps.begin(),
                      [&](Phrase subscript, const Origin::Step& step) {
                          return key_of(subscript) == step_text(step);
                      });
}

bool Outline::is_name(Phrase phrase) const {
    return phrase.size() == 1 && tokens_[phrase.begin].kind == TokenKind::Name;
}

}  // namespace animspec::python
