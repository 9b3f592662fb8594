// What an FBX means lies in its objects, their properties, and the connections between them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "anim/math.hpp"
#include "formats/fbx/file/record.hpp"

namespace animspec::fbx {

using Affine = Eigen::Affine3d;

/// The named values of an object. Those that it leaves out come from the file's template for its type.
class Properties {
public:
    Properties() = default;
    explicit Properties(const Record& owner, const Properties* defaults = nullptr);

    double number(std::string_view name, double fallback) const;
    Vec3 vector(std::string_view name, const Vec3& fallback) const;
    std::string_view text(std::string_view name) const;

private:
    const Record& find(std::string_view name) const;

    std::map<std::string_view, const Record*> own_;
    const Properties* defaults_ = nullptr;
};

struct Object;

struct Link {
    const Object* object = nullptr;
    std::string_view property;  ///< Of the connection's destination. Empty for the object as a whole.
};

struct Object {
    const Record& record;  ///< Its name is the object's type, such as "Model".
    std::string name;
    std::string_view kind;  ///< Within the type, such as "LimbNode".
    Properties properties;
    std::vector<Link> sources;       ///< What is connected to it, in the file's order.
    std::vector<Link> destinations;  ///< What it is connected to.

    bool is(std::string_view type) const { return record.name == type; }
};

/// It refers to the file's bytes. Its queries spend the budget, since one object may be asked many times.
class Graph {
public:
    explicit Graph(std::string_view bytes);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    const Tree& tree() const { return tree_; }
    Budget& budget() const { return budget_; }

    std::vector<const Object*> all(std::string_view type) const;

    /// The object whose id is the record's first field, or null.
    const Object* named_by(const Record& record) const;

    /// Those of a type, and of a kind if one is given, that are connected to `object`.
    std::vector<Link> sources(const Object& object, std::string_view type, std::string_view kind = {}) const;

    /// The first of those, or null.
    const Object* source(const Object& object, std::string_view type, std::string_view kind = {}) const;

    std::vector<double> numbers(const Record& record) const { return decode_numbers(tree_, record, budget_); }

    /// Nothing unless the record holds a matrix that can be inverted.
    std::optional<Affine> matrix(const Record& record) const;

private:
    void read_objects();
    void connect();

    Tree tree_;
    mutable Budget budget_;
    std::map<std::string_view, Properties> templates_;
    std::vector<Object> objects_;
    std::map<std::int64_t, std::size_t> by_id_;
};

/// `number` as an index below `size`, if it is one.
inline std::optional<std::size_t> index_below(double number, std::size_t size) {
    if (!(number >= 0 && number < static_cast<double>(size))) return std::nullopt;
    return static_cast<std::size_t>(number);
}

inline bool can_invert(const Affine& affine) {
    return affine.matrix().allFinite() && std::abs(affine.linear().determinant()) > 1e-30;
}

}  // namespace animspec::fbx
