#include <algorithm>
#include <optional>
#include <span>

#include "script/source.hpp"
#include "script/text/syntax.hpp"

namespace animspec::script {
namespace {

/// Expressions looked at for one origin. This bounds both time and recursion, whatever the text.
constexpr int kMaxVisits = 500;

std::string step_text(const Origin::Step& step) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr ? *key : std::to_string(std::get<std::size_t>(step));
}

/// Finds where the parts of a spec's value are written, without running it. The text must outlive it.
class Outline {
public:
    explicit Outline(std::string_view text)
        : tokens_(tokenize(text)), assignments_(find_assignments(tokens_)) {
        for (const auto& [name, assignments] : assignments_) {
            for (const Assignment& assignment : assignments) {
                if (assignment.binds()) bindings_[name].push_back(&assignment);
            }
        }
    }

    /// The origin's own text, or else the nearest that encloses it. Nothing if its variable is not assigned.
    std::optional<std::string_view> find(const Origin& origin) {
        if (origin.empty()) return std::nullopt;
        const std::vector<Origin::Step> steps = origin.steps();
        wants_key_ = origin.points_at_key();
        visits_left_ = kMaxVisits;
        const auto match = in_variable(step_text(steps.front()), tokens_.size(), Steps(steps).subspan(1));
        if (!match) return std::nullopt;
        return text_of(tokens_, match->phrase);
    }

private:
    using Steps = std::span<const Origin::Step>;

    struct Match {
        Phrase phrase;
        std::size_t steps_left = 0;
    };

    struct IndexedDisplay {
        Display display;
        std::unordered_map<std::string, Display::Entry> by_key;
    };

    Match in_expression(Phrase phrase, Steps steps) {
        const Match here{phrase, steps.size()};
        if (--visits_left_ < 0) return here;
        if (const auto inner = inside_parentheses(tokens_, phrase)) return in_expression(*inner, steps);
        if (is_name(phrase))
            return in_variable(tokens_[phrase.begin].text, phrase.begin, steps).value_or(here);
        if (steps.empty()) return here;

        const IndexedDisplay& indexed = display_at(phrase);
        if (const auto* key = std::get_if<std::string>(&steps.front()))
            return in_dict(indexed, *key, steps).value_or(here);
        const std::size_t index = std::get<std::size_t>(steps.front());
        const std::vector<Phrase>& items = indexed.display.items;
        return index < items.size() ? in_entry(items[index], items[index], steps.subspan(1)) : here;
    }

    Match in_entry(Phrase key, Phrase value, Steps steps) {
        return steps.empty() && wants_key_ ? Match{key} : in_expression(value, steps);
    }

    std::optional<Match> in_variable(std::string_view name, std::size_t used_at, Steps steps) {
        const auto named = assignments_.find(name);
        if (named == assignments_.end()) return std::nullopt;
        const Assignment* binding = binding_of(name, used_at);
        // A change to an item counts even after the use, since both names share one object.
        const Assignment* latest = binding;
        std::vector<const Assignment*> additions;
        for (const Assignment& change : named->second) {
            if (--changes_left_ < 0) break;
            if (binding != nullptr && &change <= binding) continue;
            if (change.binds() && binding != nullptr) break;
            if (change.binds() || !may_assign_to(change, steps)) continue;
            if (change.kind == Assignment::Kind::Set && has_literal_path(change)) {
                latest = &change;
                additions.clear();
            } else {
                additions.push_back(&change);
            }
        }
        if (latest == nullptr) return std::nullopt;
        return with_additions(in_assignment(*latest, steps), additions, steps);
    }

    Match in_assignment(const Assignment& assignment, Steps steps) {
        const Phrase key = assignment.subscripts.empty() ? assignment.name : assignment.subscripts.back();
        return in_entry(key, assignment.value, steps.subspan(assignment.subscripts.size()));
    }

    /// Prefers a later `update`, `append` or assignment under a computed key, if it accounts for more steps.
    Match with_additions(Match match, const std::vector<const Assignment*>& additions, Steps steps) {
        const Match written = match;
        std::vector<const Assignment*> appends;
        for (const Assignment* addition : additions) {
            const Steps rest = steps.subspan(addition->subscripts.size());
            if (addition->kind == Assignment::Kind::Merge) {
                const Match merged = in_expression(addition->value, rest);
                if (merged.steps_left < rest.size() && merged.steps_left <= match.steps_left) match = merged;
            } else if (addition->kind == Assignment::Kind::Set) {
                if (written.steps_left <= rest.size()) continue;
                const Match set = in_assignment(*addition, steps);
                if (set.steps_left < match.steps_left) match = set;
            } else if (!rest.empty() && written.steps_left == rest.size()) {
                appends.push_back(addition);
            }
        }
        if (appends.empty()) return match;
        const Match appended = in_appends(written, appends, steps.last(written.steps_left));
        return appended.steps_left < match.steps_left ? appended : match;
    }

    /// Counts the appends while each runs once. Past a loop, only a single candidate is certain.
    Match in_appends(Match list, const std::vector<const Assignment*>& appends, Steps steps) {
        const auto* index = std::get_if<std::size_t>(&steps.front());
        std::size_t count = display_at(list.phrase).display.items.size();
        const bool is_counted =
            text_of(tokens_, list.phrase).starts_with('[') && (count > 0 || list.phrase.size() == 2);
        if (index == nullptr || !is_counted) return list;
        for (const Assignment* append : appends) {
            if (append->is_nested && append != appends.back()) break;
            if (append->is_nested || count++ == *index)
                return in_entry(append->value, append->value, steps.subspan(1));
        }
        return list;
    }

    std::optional<Match> in_dict(const IndexedDisplay& dict, const std::string& key, Steps steps) {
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
    const IndexedDisplay& display_at(Phrase phrase) {
        const auto [place, is_new] = displays_.try_emplace(phrase.begin * (tokens_.size() + 1) + phrase.end);
        IndexedDisplay& indexed = place->second;
        if (!is_new) return indexed;
        indexed.display = parse_display(tokens_, phrase);
        for (const Display::Entry& entry : indexed.display.entries) {
            const auto key =
                entry.is_keyword ? std::string(tokens_[entry.key.begin].text) : key_of(entry.key);
            if (key) indexed.by_key[*key] = entry;
        }
        return indexed;
    }

    /// The last `name = ...` that is complete before the token `used_at`.
    const Assignment* binding_of(std::string_view name, std::size_t used_at) const {
        const auto named = bindings_.find(name);
        if (named == bindings_.end()) return nullptr;
        const auto after = std::ranges::partition_point(
            named->second, [used_at](const Assignment* binding) { return binding->value.end <= used_at; });
        return after == named->second.begin() ? nullptr : after[-1];
    }

    /// A literal, or a name for one.
    std::optional<std::string> key_of(Phrase phrase) const {
        const Assignment* binding =
            is_name(phrase) ? binding_of(tokens_[phrase.begin].text, phrase.begin) : nullptr;
        return literal_key(tokens_, binding != nullptr ? binding->value : phrase);
    }

    bool has_literal_path(const Assignment& assignment) const {
        return std::ranges::all_of(assignment.subscripts,
                                   [&](Phrase subscript) { return key_of(subscript).has_value(); });
    }

    /// A computed subscript may be any step.
    bool may_assign_to(const Assignment& assignment, Steps steps) const {
        return assignment.subscripts.size() <= steps.size() &&
               std::equal(assignment.subscripts.begin(), assignment.subscripts.end(), steps.begin(),
                          [&](Phrase subscript, const Origin::Step& step) {
                              const auto key = key_of(subscript);
                              return !key || *key == step_text(step);
                          });
    }

    bool is_name(Phrase phrase) const {
        return phrase.size() == 1 && tokens_[phrase.begin].kind == TokenKind::Name;
    }

    Tokens tokens_;
    Assignments assignments_;
    std::unordered_map<std::string_view, std::vector<const Assignment*>> bindings_;
    std::unordered_map<std::size_t, IndexedDisplay> displays_;

    bool wants_key_ = false;
    int visits_left_ = 0;
    /// Each finding reads all changes to its variable. After this many, the rest point at the variable
    /// itself.
    long changes_left_ = 500'000;
};

}  // namespace

void locate(const Source& source, Diagnostics& diagnostics) {
    std::optional<Outline> outline;
    std::optional<Lines> lines;
    for (Diagnostic& diagnostic : diagnostics.items()) {
        if (!diagnostic.span.file.empty()) continue;
        if (!outline) outline.emplace(source.text);
        if (!lines) lines = source.lines();
        const std::optional<std::string_view> written = outline->find(diagnostic.origin);
        diagnostic.span = written ? lines->span(*written) : lines->span(0, 0);
    }
}

}  // namespace animspec::script
