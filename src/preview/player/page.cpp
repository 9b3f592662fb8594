#include "preview/player/page.hpp"

#include "preview/player.hpp"
#include "preview/player/page_template.hpp"

namespace animspec::preview {

std::string page_holding(std::string_view encoded_subject) {
    constexpr std::string_view kSlot = "{{subject}}";
    const std::string_view page = page_template();
    const std::size_t slot = page.find(kSlot);
    std::string filled;
    filled.reserve(page.size() + encoded_subject.size());
    filled.append(page.substr(0, slot)).append(encoded_subject).append(page.substr(slot + kSlot.size()));
    return filled;
}

std::string player_page(const Subject& subject) {
    return page_holding(encode_subject(subject));
}

}  // namespace animspec::preview
