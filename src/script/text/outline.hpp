#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/origin.hpp"
#include "script/text/syntax.hpp"

namespace animspec::script {

/// Byte offsets into a text.
struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Finds where the parts of a spec's value are written, without running it. The text must outlive it.
class Outline {
public:
    explicit Outline(std::string_view text);

    /// The origin's own text, or else the nearest that encloses it. Nothing if its variable is not assigned.
    std::optional<Extent> find(const Origin& origin);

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

    Match in_expression(Phrase phrase, Steps steps);
    Match in_entry(Phrase key, Phrase value, Steps steps);
    std::optional<Match> in_variable(std::string_view name, std::size_t used_at, Steps steps);
    Match in_assignment(const Assignment& assignment, Steps steps);
    Match with_additions(Match match, const std::vector<const Assignment*>& additions, Steps steps);
    Match in_appends(Match list, const std::vector<const Assignment*>& appends, Steps steps);
    std::optional<Match> in_dict(const IndexedDisplay& dict, const std::string& key, Steps steps);

    const IndexedDisplay& display_at(Phrase phrase);
    const Assignment* binding_of(std::string_view name, std::size_t used_at) const;
    std::optional<std::string> key_of(Phrase phrase) const;
    bool has_literal_path(const Assignment& assignment) const;
    bool may_assign_to(const Assignment& assignment, Steps steps) const;
    bool is_name(Phrase phrase) const;

    std::string_view text_;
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

}  // namespace animspec::script
