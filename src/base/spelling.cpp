#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace animspec {
namespace {

constexpr std::size_t kLongestWord = 300;
constexpr std::size_t kMostListed = 24;
constexpr std::size_t kMostSearches = 30;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::string help_text(const std::optional<std::string>& nearest, const std::vector<std::string>& candidates,
                      std::string_view plural) {
    if (nearest) return "did you mean " + in_quotes(*nearest) + "?";
    return candidates.empty() ? "" : std::string(plural) + " are " + quoted_list(candidates, kMostListed);
}

}  // namespace

std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string wanted = loose_form(word.substr(0, kLongestWord));
    const std::size_t furthest = std::max<std::size_t>(1, wanted.size() / 3);
    std::optional<std::string> best;
    std::size_t best_distance = furthest + 2;
    for (const std::string& candidate : candidates) {
        const std::string form = loose_form(std::string_view(candidate).substr(0, kLongestWord));
        std::size_t distance = edit_distance(wanted, form);
        if (distance > furthest || (distance > 0 && distance >= wanted.size())) {
            // "duration" for "duration_frames" is near too, though less so than any misspelling.
            const bool part =
                std::min(wanted.size(), form.size()) >= 4 &&
                (form.find(wanted) != std::string::npos || wanted.find(form) != std::string::npos);
            if (!part) continue;
            distance = furthest + 1;
        }
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& candidates,
                    std::string_view plural) {
    return help_text(nearest_word(word, candidates), candidates, plural);
}

Glossary::Glossary(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t index = 0; index < names_.size(); ++index) indices_.emplace(names_[index], index);
}

std::optional<std::size_t> Glossary::index_of(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> Glossary::nearest(const std::string& word) {
    if (const auto known = searched_.find(word); known != searched_.end()) return known->second;
    if (searched_.size() >= kMostSearches) return std::nullopt;
    return searched_[word] = nearest_word(word, names_);
}

std::string Glossary::help_for(const std::string& word, std::string_view plural) {
    return help_text(nearest(word), names_, plural);
}

}  // namespace animspec
