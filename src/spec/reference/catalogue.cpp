#include "spec/reference/catalogue.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace animspec {
namespace {

/// One table may be built several times over, and two tables may share a name.
bool is_same_table(const Shape& one, const Shape& other) {
    return one.kind == other.kind && one.name == other.name &&
           std::equal(one.keys.begin(), one.keys.end(), other.keys.begin(), other.keys.end(),
                      [](const KeyInfo& a, const KeyInfo& b) { return a.key == b.key && a.help == b.help; });
}

/// A name in quotes is a key, and keeps its case.
std::string title_from(std::string_view name) {
    for (const std::string_view article : {"a ", "an ", "the "}) {
        if (name.starts_with(article)) name.remove_prefix(article.size());
    }
    std::string title(name.empty() ? "dict" : name);
    std::ranges::replace(title, '"', '`');
    title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

std::string anchor_of(std::string_view title) {
    std::string anchor;
    for (const char letter : to_lower(title)) {
        if (letter == ' ' || letter == '-') anchor += '-';
        if (letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0) anchor += letter;
    }
    return anchor;
}

}  // namespace

const Catalogue::Entry* Catalogue::find(const Shape& shape) const {
    const auto found = std::ranges::find_if(
        entries_, [&shape](const Entry& entry) { return is_same_table(*entry.shape, shape); });
    return found == entries_.end() ? nullptr : &*found;
}

void Catalogue::visit(const Shape& shape) {
    if (find(shape) != nullptr) return;
    if (shape.kind == Shape::Kind::Record || !shape.keys.empty()) add(shape);
    for (const KeyInfo& info : shape.keys) visit(*info.shape);
    for (const ShapePtr& member : shape.members) visit(*member);
}

void Catalogue::add(const Shape& shape) {
    const std::string plain = title_from(shape.name);
    std::string title = plain;
    const auto is_taken = [&title](const Entry& entry) { return entry.id == anchor_of(title); };
    for (int copy = 2; std::ranges::any_of(entries_, is_taken); ++copy)
        title = join({plain, std::to_string(copy)}, " ");
    entries_.push_back({&shape, title, anchor_of(title)});
}

}  // namespace animspec
