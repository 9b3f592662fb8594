#include <httplib.h>

#include <future>
#include <regex>

#include "preview/player/http/plugin.hpp"

namespace {

constexpr const char* kLoopback = "127.0.0.1";

/// A web site can point a name of its own at 127.0.0.1, but its requests then carry that name. Any port
/// will do, since a tunnel may change it.
bool is_addressed_to_loopback(const httplib::Request& request) {
    static const std::regex loopback(R"((127\.0\.0\.1|localhost)(:\d{1,5})?)", std::regex::icase);
    return std::regex_match(request.get_header_value("Host"), loopback);
}

void answer(const animspec::preview::Site& site, const httplib::Request& request,
            httplib::Response& response) {
    response.status = !is_addressed_to_loopback(request) ? 403 : request.method != "GET" ? 501 : 404;
    const auto resource = response.status == 404 ? site.find(request.path) : std::nullopt;
    if (!resource) return;
    response.status = 200;
    response.set_content(resource->body, resource->type + "; charset=utf-8");
}

}  // namespace

bool animspec_serve(const animspec::preview::Site& site) {
    httplib::Server server;
    // The library's default would let a second server share the port.
    server.set_socket_options([](int socket) {
        const int on = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    // Browsers open connections that they never use, and each would hold up a stop.
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(1);
    server.set_default_headers({{"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Cross-Origin-Resource-Policy", "same-origin"}});
    server.set_pre_routing_handler([&site](const httplib::Request& request, httplib::Response& response) {
        // To compress a page would take far longer than to send it.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        answer(site, request, response);
        return httplib::Server::HandlerResponse::Handled;
    });
    const int port = site.port == 0                              ? server.bind_to_any_port(kLoopback)
                     : server.bind_to_port(kLoopback, site.port) ? site.port
                                                                 : -1;
    if (port < 0) return false;

    const auto serving = std::async(std::launch::async, [&server] { server.listen_after_bind(); });
    while (!server.is_running() &&
           serving.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    const std::unique_ptr<httplib::Server, void (*)(httplib::Server*)> stopper(
        &server, [](httplib::Server* running) { running->stop(); });
    site.meanwhile(port);
    return true;
}
