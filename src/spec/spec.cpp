#include "animspec/spec/spec.hpp"

namespace animspec {

const Named<PoseSpec>* Spec::find_pose(std::string_view pose_name) const {
    for (const Named<PoseSpec>& pose : poses) {
        if (pose.name.value == pose_name) return &pose;
    }
    return nullptr;
}

}  // namespace animspec
