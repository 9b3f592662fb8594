#include "animspec/build/import_worker.hpp"
#include "animspec/cli/run.hpp"
#include "animspec/python/server.hpp"

int main(int argc, char** argv) {
    if (const auto status = animspec::run_import_worker(argc, argv)) return *status;
    if (const auto status = animspec::python::run_spawned_server(argc, argv)) return *status;
    return animspec::cli::run(argc, argv);
}
