#include "physics/simulate.hpp"

#include <mutex>

#include "physics/plugin.hpp"
#include "platform/program.hpp"
#include "platform/shared_library.hpp"

namespace animspec::physics {
namespace {

using Entry = decltype(&animspec_simulate);

/// The plugin lies beside the program in a build folder, and among the libraries once installed.
Entry load_plugin() {
    const Path folder = program_folder();
    Path file = folder / ANIMSPEC_PLUGIN_NAME;
    // Tidied, since the library may be shipped without the program's folder.
    if (!is_file(file)) file = (folder / ANIMSPEC_PLUGIN_FOLDER / ANIMSPEC_PLUGIN_NAME).lexically_normal();
    const SharedLibrary plugin(
        file.string(),
        {Code::InvalidValue, "a ragdoll needs Bullet, which cannot be loaded",
         "install Bullet (libbullet-dev on Debian), and keep " ANIMSPEC_PLUGIN_NAME " with the program"});
    Entry entry = nullptr;
    plugin.find("animspec_simulate", entry);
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
