#include <algorithm>

#include "body/names/vocabulary.hpp"

namespace animspec::naming {
namespace {

/// A word stands before any that it starts with.
// clang-format off
constexpr std::pair<std::string_view, std::string_view> kTranslations[] = {
    {"左", "left"}, {"右", "right"}, {"全ての親", "root"}, {"腰キャンセル", "helper"},
    {"上半身", "spine"}, {"下半身", "pelvis"}, {"首", "neck"}, {"頭", "head"}, {"目", "eye"},
    {"肩", "shoulder"}, {"腕捩", "upper arm twist"}, {"腕", "upper arm"}, {"ひじ", "elbow"}, {"肘", "elbow"},
    {"手捩", "forearm twist"}, {"手首", "wrist"},
    {"親指", "thumb"}, {"人差し指", "index"}, {"人差指", "index"}, {"人指", "index"}, {"中指", "middle"},
    {"薬指", "ring"}, {"小指", "little"},
    {"足首", "ankle"}, {"足先EX", "toe"}, {"足", "thigh"}, {"ひざ", "knee"}, {"膝", "knee"},
    {"つま先", "toe"}, {"爪先", "toe"}, {"先", "end"}, {"ＩＫ", "ik"},
    {"０", "0"}, {"１", "1"}, {"２", "2"}, {"３", "3"},
    {"D", "skin"},  // The double of a leg's bone, which has its weights.
};
// clang-format on

}  // namespace

std::string in_english(std::string_view name) {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    if (std::ranges::all_of(name, is_ascii)) return std::string(name);
    std::string english;
    for (std::size_t at = 0; at < name.size();) {
        const auto known = std::ranges::find_if(kTranslations, [&](const auto& entry) {
            const bool is_suffix = at > 0 && !is_ascii(name[at - 1]);
            return name.substr(at).starts_with(entry.first) && (is_suffix || !is_ascii(name[at]));
        });
        if (known == std::end(kTranslations)) {
            english += name[at++];
        } else {
            english.append(" ").append(known->second).append(" ");
            at += known->first.size();
        }
    }
    return english;
}

}  // namespace animspec::naming
