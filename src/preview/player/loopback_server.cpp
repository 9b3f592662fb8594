#include "preview/player/loopback_server.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace animspec::preview {
namespace {

constexpr std::size_t kMostConnections = 64;
constexpr std::size_t kMostRequestBytes = 65536;

std::string http_reply(std::string_view status, const Resource& resource) {
    std::string reply = "HTTP/1.1 ";
    reply.append(status).append("\r\nContent-Type: ").append(resource.type);
    reply.append("; charset=utf-8\r\nContent-Length: ").append(std::to_string(resource.body.size()));
    reply.append("\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff");
    reply.append("\r\nCross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n\r\n");
    return reply.append(resource.body);
}

std::string http_refusal(std::string_view status) {
    return http_reply(status, {"text/plain", std::string(status) + "\n"});
}

/// A web site can point a name of its own at 127.0.0.1, but its requests then carry that name. Any port
/// will do, since a tunnel may change it.
bool is_addressed_to_loopback(std::string_view request) {
    const std::string head = to_lower(request.substr(0, request.find("\r\n\r\n")));
    constexpr std::string_view kField = "\r\nhost:";
    const std::size_t field = head.find(kField);
    if (field == std::string::npos) return false;
    const std::size_t start = std::min(head.find_first_not_of(" \t", field + kField.size()), head.size());
    const std::string host = head.substr(start, head.find_first_of(":\r", start) - start);
    return host == "127.0.0.1" || host == "localhost";
}

bool should_try_again() {
    return errno == EAGAIN || errno == EINTR;
}

}  // namespace

LoopbackServer::LoopbackServer(int port, FindResource find)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), find_(std::move(find)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int on = 1;
    if (!listener_.is_open() || setsockopt(listener_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(listener_.get(), any_address, size) != 0 || listen(listener_.get(), SOMAXCONN) != 0 ||
        getsockname(listener_.get(), any_address, &size) != 0) {
        const std::string cause = error_text();
        throw Failure(Code::InvalidValue, "cannot listen on port " + std::to_string(port) + ": " + cause,
                      "choose another with --port, or leave that out for any free port");
    }
    port_ = ntohs(address.sin_port);
}

void LoopbackServer::step(std::chrono::milliseconds patience) {
    std::vector<pollfd> waits;
    waits.reserve(connections_.size() + 1);
    for (const Connection& connection : connections_)
        waits.push_back(
            {connection.socket.get(), static_cast<short>(connection.reply.empty() ? POLLIN : POLLOUT), 0});
    waits.push_back({listener_.get(), POLLIN, 0});
    if (::poll(waits.data(), waits.size(), static_cast<int>(patience.count())) <= 0) return;

    for (std::size_t i = 0; i < connections_.size(); ++i) {
        if (waits[i].revents != 0 && !advance(connections_[i])) connections_[i].socket.close();
    }
    std::erase_if(connections_, [](const Connection& connection) { return !connection.socket.is_open(); });
    if (waits.back().revents != 0) accept_connection();
}

void LoopbackServer::accept_connection() {
    Descriptor accepted(accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!accepted.is_open()) return;
    // Browsers open connections that they never use.
    if (connections_.size() == kMostConnections) connections_.erase(connections_.begin());
    connections_.push_back({std::move(accepted)});
}

bool LoopbackServer::advance(Connection& connection) const {
    if (!connection.reply.empty()) {
        const std::string_view rest = std::string_view(connection.reply).substr(connection.sent);
        const ssize_t count = send(connection.socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0) return should_try_again();
        connection.sent += static_cast<std::size_t>(count);
        return connection.sent < connection.reply.size();
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = recv(connection.socket.get(), bytes.data(), bytes.size(), 0);
    if (count <= 0) return count < 0 && should_try_again();
    connection.request.append(bytes.data(), static_cast<std::size_t>(count));
    if (connection.request.find("\r\n\r\n") != std::string::npos) {
        connection.reply = reply_to(connection.request);
    } else if (connection.request.size() > kMostRequestBytes) {
        connection.reply = http_refusal("431 Request Header Fields Too Large");
    }
    return true;
}

std::string LoopbackServer::reply_to(std::string_view request) const {
    constexpr std::string_view kMethod = "GET ";
    if (!is_addressed_to_loopback(request)) return http_refusal("403 Forbidden");
    if (!request.starts_with(kMethod)) return http_refusal("501 Not Implemented");
    request.remove_prefix(kMethod.size());
    const std::optional<Resource> resource = find_(request.substr(0, request.find_first_of(" ?\r")));
    return resource ? http_reply("200 OK", *resource) : http_refusal("404 Not Found");
}

}  // namespace animspec::preview
