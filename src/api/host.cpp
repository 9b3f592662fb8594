// What it takes to run inside a program that is not ours.

#include <dlfcn.h>
#include <pthread.h>

#include "api/internal.hpp"
#include "platform/program.hpp"

namespace animspec::api {
namespace {

/// It runs as the library is loaded, since the host may have named that by a relative path and then move on.
[[gnu::constructor]] void find_program_from_library() {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&find_program_from_library), &library);
    std::error_code ignored;
    const Path folder = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
    // The two lie side by side in a build folder.
    const Path beside = folder / "animspec";
    use_program(is_file(beside) ? beside
                                : (folder / ANIMSPEC_PROGRAM_FOLDER / "animspec").lexically_normal());
}

locale_t c_locale() {
    static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
}

}  // namespace

StandardSettings::StandardSettings() : hosts_locale_(uselocale(c_locale())) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &hosts_cancel_state_);
    std::fegetenv(&hosts_modes_);
    std::fesetenv(FE_DFL_ENV);
}

StandardSettings::~StandardSettings() {
    std::fesetenv(&hosts_modes_);
    uselocale(hosts_locale_);
    pthread_setcancelstate(hosts_cancel_state_, nullptr);
}

}  // namespace animspec::api
