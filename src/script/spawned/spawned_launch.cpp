// A host of the shared library may have threads, or a Python of its own, so it is never forked.

#include <cerrno>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/program.hpp"
#include "script/launch.hpp"

namespace animspec::script {
namespace {

[[noreturn]] void fail_to_use_program(const std::string& cause) {
    throw Failure(
        Code::PythonError,
        "a spec with code needs the program \"" + printable(program_file().string()) + "\": " + cause,
        "install animspec " ANIMSPEC_VERSION " whole, and keep the program and the library together");
}

/// What the spec prints is dropped, since the host's streams are not ours.
class SpawnedLaunch final : public Launch {
public:
    /// If the server has gone, `wait` says so.
    explicit SpawnedLaunch(const Task& task) { send_message(server_.lanes()[0].get(), encode_message(task)); }

    Report wait() override {
        std::optional<Report> report = receive_message<Report>(server_.lanes()[0].get());
        if (!report) fail_to_use_program("it ended without an answer");
        return std::move(*report);
    }

private:
    Server server_{1};
};

}  // namespace

std::unique_ptr<Launch> launch(const Task& task) {
    return std::make_unique<SpawnedLaunch>(task);
}

pid_t start_server(std::vector<Descriptor> sockets) {
    std::vector<std::string> arguments{std::string(kServerArgument), ANIMSPEC_VERSION};
    std::vector<int> kept;
    for (Descriptor& socket : sockets) {
        arguments.push_back(std::to_string(socket.get()));
        kept.push_back(socket.get());
    }
    const pid_t server = spawn_program(std::move(arguments), kept);
    if (server < 0) fail_to_use_program(error_text());
    sockets.clear();
    return server;
}

}  // namespace animspec::script
