#include "cli/command.hpp"
#include "cli/heap.hpp"
#include "cli/print.hpp"
#include "script/launch.hpp"

using namespace animspec;

int main(int argc, char** argv) {
    if (const auto status = script::run_spawned_server(argc, argv)) return *status;
    cli::prepare_heap();
    return cli::reporting_failure(cli::Format::Text, [&] {
        const int status = cli::parse_and_run(argc, argv);
        cli::check_standard_output();
        return status;
    });
}
