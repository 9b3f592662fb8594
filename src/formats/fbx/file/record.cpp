#include "formats/fbx/file/record.hpp"

#include "base/lists.hpp"

namespace animspec::fbx {

const Record& Record::operator[](std::string_view child) const {
    static const Record none;
    for (const Record& record : children) {
        if (record.name == child) return record;
    }
    return none;
}

std::string_view Record::text(std::size_t field) const {
    return field < fields.size() && fields[field].kind == Field::Kind::Text ? fields[field].bytes : "";
}

double Record::number(std::size_t field, double fallback) const {
    return field < fields.size() && fields[field].kind == Field::Kind::Number ? fields[field].number
                                                                              : fallback;
}

std::vector<double> decode_numbers(const Tree& tree, const Record& record, Budget& budget) {
    if (record.fields.empty()) return {};
    const Field& first = record.fields.front();
    if (first.kind == Field::Kind::TextArray) {
        budget.spend(static_cast<double>(first.bytes.size()), "arrays");
        return decode_text_array(first.bytes);
    }
    if (first.element != 0) {
        budget.spend(static_cast<double>(first.bytes.size()) / 8 + first.count, "arrays");
        return decode_binary_array(first, tree.is_big_endian);
    }
    budget.spend(static_cast<double>(record.fields.size()), "arrays");
    return collect<double>(record.fields, &Field::number);
}

}  // namespace animspec::fbx
