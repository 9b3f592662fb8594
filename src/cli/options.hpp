// Options that several commands share.
#pragma once

#include "cli/command.hpp"
#include "cli/print.hpp"
#include "compile/compile.hpp"

namespace animspec::cli {

/// The path of a report or the like. Refuses the name of a spec, a rig or a project file: with the option's
/// value forgotten, the next word on the line would be overwritten.
Path side_file_named(const std::string& file, const std::string& what_it_is);
Path depfile_named(const std::string& file);

/// Text or JSON.
Option format_option(Format& format);

/// `--format` with every format of diagnostics.
Option diagnostic_format_option(Format& format);

/// That, and `--report`.
std::vector<Option> reporting_options(Format& format, std::optional<Path>& report);

Option overwrite_option(CompileOptions& options);
Option no_exec_option(script::Limits& limits);

/// Those that change what a spec means or how it is judged.
std::vector<Option> spec_options(CompileOptions& options);

/// Those that change only the file that is written.
std::vector<Option> output_options(CompileOptions& options);

void append(std::vector<Option>& options, std::vector<Option> more);

}  // namespace animspec::cli
