#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace animspec {

/// Where in a spec something was written, as a path into its `Value`: ANIMATION, "poses", "hit", 0.
/// It is cheap to copy, and becomes a line and column only when there is something to report.
class Origin {
public:
    using Step = std::variant<std::string, std::size_t>;

    /// The value under a dict's key, or a list's item. The first step is a global variable's name.
    Origin operator/(Step step) const;

    /// The same entry, pointing at its key and not at its value.
    Origin key() const;

    bool empty() const { return last_ == nullptr; }

    /// Whether `inner` is this place, or lies within it.
    bool holds(const Origin& inner) const;

    bool points_at_key() const { return at_key_; }
    std::vector<Step> steps() const;

private:
    struct Link {
        std::shared_ptr<const Link> previous;
        Step step;
    };

    std::shared_ptr<const Link> last_;
    bool at_key_ = false;
};

/// A value that remembers where it was written.
template <class T>
struct Located {
    T value{};
    Origin origin;
};

}  // namespace animspec
