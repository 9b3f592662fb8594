// Just enough HTTP for one person's browser. It starts no thread, so its user may fork.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"

namespace animspec::preview {

struct Resource {
    std::string_view type;
    std::string body;
};

using FindResource = std::function<std::optional<Resource>(std::string_view path)>;

class LoopbackServer {
public:
    /// Port 0 is any that is free. Throws a `Failure` if it cannot listen.
    LoopbackServer(int port, FindResource find);

    int port() const { return port_; }

    /// Waits at most this long for traffic, and deals with what there is without blocking.
    void step(std::chrono::milliseconds patience);

private:
    struct Connection {
        Descriptor socket;
        std::string request;
        std::string reply;
        std::size_t sent = 0;
    };

    void accept_connection();
    /// Whether the connection is still needed.
    bool advance(Connection& connection) const;
    std::string reply_to(std::string_view request) const;

    Descriptor listener_;
    int port_ = 0;
    FindResource find_;
    std::vector<Connection> connections_;
};

}  // namespace animspec::preview
