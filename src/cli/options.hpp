// Options that several commands share.
#pragma once

#include "cli/command.hpp"
#include "cli/print.hpp"
#include "compile/compile.hpp"

namespace animspec::cli {

/// The path of a report or the like. Refuses the name of a spec, a rig or a project file: with the option's
/// value forgotten, the next word on the line would be overwritten.
Option::Text side_file_into(std::optional<Path>& place, const char* what_it_is);
constexpr const char* kWhatDepfileIs = "a depfile is a rule for Make";

/// Text or JSON and, if it is `for_ci`, the other formats of diagnostics.
Option format_option(Format& format, bool for_ci = false);

Option report_option(std::optional<Path>& report);

Option overwrite_option(CompileOptions& options);
Option no_exec_option(script::Limits& limits);

/// Those that change what a spec means or how it is judged.
Options spec_options(CompileOptions& options);

/// Those that change only the file that is written.
Options output_options(CompileOptions& options);

}  // namespace animspec::cli
