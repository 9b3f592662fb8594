#pragma once

#include <cfenv>
#include <clocale>

namespace animspec::api {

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
