#pragma once

#include <string>

#include "platform/shared_library.hpp"

namespace animspec {

/// One of animspec's own plugins, each of which links a library that would slow every start. `need` says what
/// needs which library, and `package` is Debian's name for that.
SharedLibrary open_plugin(const std::string& name, const std::string& need, const std::string& package);

}  // namespace animspec
