#include "cli/run.hpp"

#include "cli/command.hpp"
#include "cli/heap.hpp"
#include "cli/print.hpp"

namespace animspec::cli {

std::vector<Command> all_commands() {
    return {compile_command(), validate_command(),    build_command(), preview_command(),
            diff_command(),    inspect_command(),     new_command(),   explain_command(),
            schema_command(),  completions_command(), man_command()};
}

int run(int argc, const char* const* argv) {
    prepare_heap();
    return reporting_failure(Format::Text, [&] {
        const int status = parse_and_run(all_commands(), argc, argv);
        check_standard_output();
        return status;
    });
}

}  // namespace animspec::cli
