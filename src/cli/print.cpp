#include "cli/print.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "animspec/base/json.hpp"
#include "animspec/base/report.hpp"
#include "animspec/build/findings.hpp"
#include "cli/command.hpp"

namespace animspec::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
    return value == nullptr ? "" : value;
}

Colour colour_of_standard_error() {
    if (!environment("NO_COLOR").empty() || environment("FORCE_COLOR") == "0") return Colour::Off;
    for (const char* name : {"FORCE_COLOR", "CLICOLOR_FORCE"}) {
        if (!environment(name).empty() && environment(name) != "0") return Colour::On;
    }
    return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb" ? Colour::On : Colour::Off;
}

}  // namespace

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
    switch (format) {
        case Format::Text:
            for (const Diagnostic& item : diagnostics.items())
                print_error(to_text(item, colour_of_standard_error()));
            break;
        case Format::Json:
            print_json(Value::Dict{{"diagnostics", to_value(diagnostics)}});
            break;
        case Format::Sarif:
            print_json(to_sarif(diagnostics, ANIMSPEC_VERSION));
            break;
        case Format::Github:
            for (const Diagnostic& item : diagnostics.items()) print_output(to_github(item));
            break;
    }
}

int reporting_failure(Format format, const std::function<int()>& work) {
    int status = kFailed;
    Diagnostics thrown;
    capture_failure({}, thrown, [&] { status = work(); });
    if (thrown.has_errors()) print_diagnostics(thrown, format);
    return status;
}

}  // namespace animspec::cli
