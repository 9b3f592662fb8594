#include "animspec/cli/run.hpp"

#include <new>

#include "cli/command.hpp"
#include "cli/print.hpp"

namespace animspec::cli {

int run(int argc, const char* const* argv) {
    Diagnostics diagnostics;
    try {
        return parse_and_run({compile_command(), inspect_command(), schema_command()}, argc, argv);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    } catch (const std::bad_alloc&) {
        diagnostics.add({Code::LimitExceeded, "out of memory"});
    } catch (const std::exception& error) {
        print_error(std::string("animspec: ") + error.what() + "\n");
    }
    print_diagnostics(diagnostics, Format::Text);
    return kFailed;
}

}  // namespace animspec::cli
