// What the parts of the library share.
#pragma once

#include <cfenv>
#include <clocale>

#include "anim/track.hpp"
#include "animspec/api/animspec.hpp"
#include "base/diagnostic.hpp"

namespace animspec::api {

inline Vector as_array(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline Rotation as_array(const Quat& rotation) {
    return {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
}

std::vector<Diagnostic> published(const Diagnostics& diagnostics);

/// Throws an `Error` about an argument.
[[noreturn]] void refuse(std::string message, std::string help = {}, Code code = Code::InvalidValue);

/// While this lives, the calling thread has the C locale and the default floating-point modes, as the
/// program does. A host may have set decimal commas, or traps, or have tiny numbers flushed to zero.
/// A request to cancel the thread waits, so that no child process is left behind.
class StandardSettings {
public:
    StandardSettings();
    ~StandardSettings();
    StandardSettings(const StandardSettings&) = delete;
    StandardSettings& operator=(const StandardSettings&) = delete;

private:
    locale_t hosts_locale_;
    std::fenv_t hosts_modes_{};
    int hosts_cancel_state_ = 0;
};

}  // namespace animspec::api

namespace animspec::detail {

struct ClipState {
    ClipState(Skeleton rig, Morphs morphs_of_rig, Animation keys);

    Skeleton skeleton;
    Morphs face;
    Animation animation;
    double duration;
    bool loop;
    std::vector<api::Bone> bones;
    std::vector<api::Morph> morphs;  ///< The targets, with which `face` starts.
};

}  // namespace animspec::detail
