#pragma once

#include <string>
#include <vector>

#include "base/codec.hpp"

namespace animspec {

/// Every shape with keys of its own that a root leads to, once each. Shapes may contain themselves.
class Catalogue {
public:
    struct Entry {
        const Shape* shape;
        std::string title;  ///< "Bone's pose"
        std::string id;     ///< "bones-pose": its name under $defs, and the anchor of its heading.
    };

    explicit Catalogue(const Shape& root) { visit(root); }

    /// In the order in which they are met.
    const std::vector<Entry>& entries() const { return entries_; }

    /// Null for a shape that has no keys of its own.
    const Entry* find(const Shape& shape) const;

private:
    void visit(const Shape& shape);
    void add(const Shape& shape);

    std::vector<Entry> entries_;
};

}  // namespace animspec
