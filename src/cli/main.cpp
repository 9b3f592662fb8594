#include "cli/run.hpp"
#include "compile/import_worker.hpp"
#include "script/server.hpp"

int main(int argc, char** argv) {
    if (const auto status = animspec::run_import_worker(argc, argv)) return *status;
    if (const auto status = animspec::script::run_spawned_server(argc, argv)) return *status;
    return animspec::cli::run(argc, argv);
}
