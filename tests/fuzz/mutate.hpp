// Changes to a tree as a whole. Changes to bytes seldom leave JSON, let alone a file that gets past its
// checks.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "base/codec.hpp"

namespace animspec::fuzz {

class Mutator {
public:
    /// `words` are keys and texts worth trying, besides those that a tree holds.
    Mutator(unsigned seed, std::vector<std::string> words) : random_(seed), words_(std::move(words)) {}

    bool one_in(std::size_t count) { return below(count) == 0; }

    /// Changes, copies or removes a few parts of a tree, mostly keeping their types.
    void disturb(Value& tree);

    /// Gives some part of a tree that has `shape` a new value or key, of a kind that belongs there.
    void grow(Value& tree, const Shape& shape);

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    template <class Items>
    auto& pick(Items& items) {
        return items[below(items.size())];
    }

    template <class Item>
    void disturb_items(std::vector<Item>& items, Item newcomer);

    std::vector<Value*> survey(Value& tree);
    void disturb_part(Value& part, const Value& other);
    Value number_near(const Value& number);
    Value number_in(const Range& range);
    Value invent(const Shape& shape, int depth);

    std::mt19937 random_;
    std::vector<std::string> words_;
};

}  // namespace animspec::fuzz
