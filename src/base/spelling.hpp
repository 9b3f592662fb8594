// Finding the name that a user meant.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec {

/// The candidate that `word` is most likely a misspelling of, if one is near.
std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// `did you mean "x"?`, or else `<plural> are "a", "b"`: the help for a name that is not a candidate.
std::string suggest(std::string_view word, const std::vector<std::string>& candidates,
                    std::string_view plural);

/// Names that a spec defines, such as its poses. There can be any number of them and of mistakes, and each
/// search for a near name reads them all. So only the first few misspelt words get one.
class Glossary {
public:
    explicit Glossary(std::vector<std::string> names);

    /// From a list of `Named` things.
    template <class Entries>
    static Glossary of(const Entries& entries) {
        std::vector<std::string> names;
        names.reserve(entries.size());
        for (const auto& entry : entries) names.push_back(entry.name.value);
        return Glossary(std::move(names));
    }

    bool empty() const { return names_.empty(); }
    std::optional<std::size_t> index_of(const std::string& name) const;

    /// As `nearest_word` and `suggest`.
    std::optional<std::string> nearest(const std::string& word);
    std::string help_for(const std::string& word, std::string_view plural);

private:
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> indices_;
    std::map<std::string, std::optional<std::string>> searched_;
};

}  // namespace animspec
