#include <emscripten.h>
#include <signal.h>
#include <unistd.h>

#include <cerrno>

#include "cli/command.hpp"
#include "cli/print.hpp"

// clang-format off
EM_JS(int, host_process_id, (), { return Module.host.processId; });
EM_JS(bool, host_has_process, (int id), { return Module.host.hasProcess(id); });
// clang-format on

// Temporary files are named for their process. Emscripten's would all have the same id, and take each
// other's.
pid_t getpid() {
    return host_process_id();
}

int kill(pid_t process, int /*signal*/) {
    errno = ESRCH;
    return host_has_process(process) ? 0 : -1;
}

int main(int argc, char** argv) {
    using namespace animspec;
    return cli::reporting_failure(cli::Format::Text, [&] {
        const int status = cli::parse_and_run(argc, argv);
        cli::check_standard_output();
        return status;
    });
}
