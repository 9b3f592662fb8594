#include "cli/print.hpp"

#include <cstdio>

#include "animspec/base/json.hpp"
#include "animspec/base/report.hpp"

namespace animspec::cli {

void print_output(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void print_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_json(const Value& value) {
    print_output(to_json(value, JsonLayout::Indented) + "\n");
}

void print_diagnostics(const Diagnostics& diagnostics, Format format) {
    if (format == Format::Json) {
        print_json(Value::Dict{{"diagnostics", to_value(diagnostics)}});
        return;
    }
    for (const Diagnostic& diagnostic : diagnostics.items()) print_error(to_text(diagnostic));
}

}  // namespace animspec::cli
