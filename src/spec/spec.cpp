#include "animspec/spec/spec.hpp"

#include "animspec/base/text.hpp"

namespace animspec {

const Named<PoseSpec>* Spec::find_pose(std::string_view pose_name) const {
    for (const Named<PoseSpec>& pose : poses) {
        if (pose.name.value == pose_name) return &pose;
    }
    return nullptr;
}

std::string Spec::style_word(std::string_view key) const {
    const Value* word = style.find(key);
    return word != nullptr && word->is_text() ? to_lower(word->text()) : "";
}

}  // namespace animspec
