#include "animspec/cli/run.hpp"

int main(int argc, char** argv) {
    return animspec::cli::run(argc, argv);
}
