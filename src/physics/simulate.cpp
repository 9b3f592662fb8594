#include "physics/simulate.hpp"

#include <mutex>

#include "physics/plugin.hpp"
#include "platform/shared_library.hpp"

namespace animspec::physics {
namespace {

using Entry = decltype(&animspec_simulate);

Entry load_plugin() {
    Entry entry = nullptr;
    open_plugin("animspec_bullet", "a ragdoll needs Bullet", "libbullet-dev")
        .find("animspec_simulate", entry);
    return entry;
}

}  // namespace

RigidMotion simulate(const RigidScene& scene) {
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    static const Entry entry = load_plugin();
    RigidMotion motion;
    entry(scene, motion);
    return motion;
}

}  // namespace animspec::physics
