#include "platform/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace animspec {
namespace {

Path& chosen_program() {
    static Path file = "/proc/self/exe";
    return file;
}

}  // namespace

void use_program(const Path& file) {
    chosen_program() = file;
}

const Path& program_file() {
    return chosen_program();
}

Path program_folder() {
    std::error_code ignored;
    // Unlike `canonical`, this still answers once an upgrade has replaced the running program.
    const Path target = std::filesystem::read_symlink(program_file(), ignored);
    return (target.is_absolute() ? target : program_file()).parent_path();
}

pid_t spawn_program(std::vector<std::string> arguments, const std::vector<int>& kept) {
    arguments.insert(arguments.begin(), "animspec");
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    // Copying a descriptor onto itself clears its close-on-exec flag, in the child alone.
    for (const int file : kept) posix_spawn_file_actions_adddup2(&actions, file, file);
    pid_t child = -1;
    const int error = posix_spawn(&child, program_file().c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? child : -1;
}

int wait_for_child(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

}  // namespace animspec
