#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/json.hpp"

namespace animspec::gltf {

constexpr int kAbsent = -1;

/// An object of a glTF file, read with checks. A member of the wrong type or range is refused with the
/// name of the top-level item that holds it, such as `nodes[3]`.
class Item {
public:
    explicit Item(const Json& root) : json_(&root) {}

    /// One of a top-level list, which must be an object. `list` must outlive it.
    Item(const Json& json, std::string_view list, std::size_t position);

    const Json& json() const { return *json_; }
    const Json& operator[](std::string_view key) const { return member(*json_, key); }
    bool has(std::string_view key) const { return !(*this)[key].is_null(); }

    /// The object under `key`, which must be there.
    Item object(std::string_view key) const;

    /// The objects in the list under `key`; none if it is absent. `key` must outlive them.
    std::vector<Item> objects(std::string_view key) const;

    /// An index into a list of `count` things.
    int index(std::string_view key, std::size_t count) const;
    int index_or_absent(std::string_view key, std::size_t count) const;
    std::vector<int> indices(std::string_view key, std::size_t count) const;

    /// A length, offset or count: under 2^32, so that the product of two cannot overflow.
    std::size_t size(std::string_view key, std::optional<std::size_t> fallback = {}) const;

    /// "" if absent.
    std::string_view text(std::string_view key) const;

    /// Fills `numbers` from a list of exactly that length. False if absent.
    bool read_numbers(std::string_view key, std::span<double> numbers) const;

    [[noreturn]] void reject(std::string_view cause) const;
    [[noreturn]] void reject(std::string_view key, std::string_view cause) const;

private:
    const Json& list(std::string_view key) const;
    int checked_index(std::string_view key, const Json& value, std::size_t count) const;

    const Json* json_;
    std::string_view list_name_;
    std::size_t position_ = 0;
};

}  // namespace animspec::gltf
