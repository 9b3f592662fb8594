#include "base/origin.hpp"

#include <algorithm>

namespace animspec {

Origin Origin::operator/(Step step) const {
    Origin inner;
    inner.last_ = std::make_shared<const Link>(Link{last_, std::move(step)});
    return inner;
}

Origin Origin::key() const {
    Origin same = *this;
    same.at_key_ = true;
    return same;
}

bool Origin::holds(const Origin& inner) const {
    const std::vector<Step> own = steps();
    const std::vector<Step> other = inner.steps();
    return own.size() <= other.size() && std::equal(own.begin(), own.end(), other.begin());
}

std::vector<Origin::Step> Origin::steps() const {
    std::vector<Step> steps;
    for (const Link* link = last_.get(); link != nullptr; link = link->previous.get())
        steps.push_back(link->step);
    std::ranges::reverse(steps);
    return steps;
}

}  // namespace animspec
