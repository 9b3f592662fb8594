// The animspec program does the work that needs a process of its own, for itself and for the library.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "platform/files.hpp"

namespace animspec {

/// Names the program, for code that runs in another one. Call it before any other thread uses this file.
void use_program(const Path& file);

/// By default, the one that is running.
const Path& program_file();

/// Where the program lies. An absolute link to it, as /proc/self/exe is, is followed.
Path program_folder();

/// What a new process gets of the caller's descriptors.
struct ProgramFiles {
    int input = -1;         ///< Its standard input, or -1 for /dev/null.
    int output = -1;        ///< The same for its standard output. Its standard error is /dev/null.
    std::vector<int> kept;  ///< These stay open, under their own numbers.
};

/// Starts the program afresh, which is safe among threads. Returns its id, or -1 with the cause in `errno`.
pid_t spawn_program(std::vector<std::string> arguments, const ProgramFiles& files);

/// Waits for a child to end, and returns its wait status: 0 if other code took it first.
int wait_for_child(pid_t child);

}  // namespace animspec
