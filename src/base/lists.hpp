// What C++23 has as `ranges::contains` and `ranges::to`.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace animspec {

/// The place of the first item that equals `wanted`, or else the number of items.
std::size_t position_in(const auto& items, const auto& wanted) {
    return std::find(items.begin(), items.end(), wanted) - items.begin();
}

bool contains(const auto& items, const auto& wanted) {
    return position_in(items, wanted) < items.size();
}

/// A list of what `make`, a function or a member, gives for each item.
template <class Item>
std::vector<Item> collect(const auto& items, const auto& make) {
    std::vector<Item> made;
    made.reserve(items.size());
    for (const auto& item : items) made.emplace_back(std::invoke(make, item));
    return made;
}

}  // namespace animspec
