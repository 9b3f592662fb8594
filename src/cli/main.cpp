#include "animspec/build/import_worker.hpp"
#include "animspec/cli/run.hpp"

int main(int argc, char** argv) {
    if (const auto status = animspec::run_import_worker(argc, argv)) return *status;
    return animspec::cli::run(argc, argv);
}
