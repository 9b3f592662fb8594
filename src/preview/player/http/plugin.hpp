// Debian's cpp-httplib brings OpenSSL along, which would slow every start, so a plugin links it.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace animspec::preview {

struct Resource {
    std::string type;
    std::string body;
};

struct Site {
    int port = 0;  ///< 0 for any that is free.
    /// Called on the server's threads.
    std::function<std::optional<Resource>(const std::string& path)> find;
    /// Called on the caller's thread, with the port. The server stops when it returns.
    std::function<void(int port)> meanwhile;
};

}  // namespace animspec::preview

/// Serves this machine alone. False, with the cause in `errno`, if it cannot listen.
extern "C" [[gnu::visibility("default")]] bool animspec_serve(const animspec::preview::Site& site);
