// A host of the shared library may have threads, or a Python of its own, so it is never forked.
#include <sys/socket.h>

#include <cerrno>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/program.hpp"
#include "script/launch.hpp"
#include "script/process.hpp"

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
    explicit SpawnedLaunch(const Task& task) {
        SocketPair sockets = make_socket_pair();
        socket_ = std::move(sockets.near_end);
        std::vector<Descriptor> far_ends;
        far_ends.push_back(std::move(sockets.far_end));
        server_ = start_server(std::move(far_ends));
        try {
            send_task(socket_.get(), task);  // If the server has gone, `wait` says so.
        } catch (...) {
            end_server();
            throw;
        }
    }

    ~SpawnedLaunch() override { end_server(); }

    Report wait() override {
        Report report;
        if (!receive_report(socket_.get(), report)) fail_to_use_program("it ended without an answer");
        return report;
    }

private:
    void end_server() {
        // Closing is not enough, since a fork of the host may hold a copy.
        shutdown(socket_.get(), SHUT_RDWR);
        wait_for_child(server_);
    }

    Descriptor socket_;
    pid_t server_ = -1;
};

}  // namespace

std::unique_ptr<Launch> launch(const Task& task) {
    return std::make_unique<SpawnedLaunch>(task);
}

pid_t start_server(std::vector<Descriptor> sockets) {
    std::vector<std::string> arguments{std::string(kServerArgument), ANIMSPEC_VERSION};
    ProgramFiles files;
    for (Descriptor& socket : sockets) {
        arguments.push_back(std::to_string(socket.get()));
        files.kept.push_back(socket.get());
    }
    const pid_t server = spawn_program(std::move(arguments), files);
    if (server < 0) fail_to_use_program(error_text());
    sockets.clear();
    return server;
}

}  // namespace animspec::script
