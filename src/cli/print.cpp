#include "cli/print.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "base/json.hpp"
#include "base/report.hpp"
#include "cli/command.hpp"
#include "compile/findings.hpp"
#include "lint/explain.hpp"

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

RuleText rule_text(Code code) {
    const lint::Explanation& page = lint::explanation_of(code);
    return {page.summary, page.cause, page.fix};
}

/// The `errno` of a write to standard output that failed, or 0.
std::atomic<int> output_error{0};

}  // namespace

void print_output(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        output_error = errno;
}

void check_standard_output() {
    if (output_error != 0)
        throw Failure(Code::WriteFailed, "cannot write to standard output: " + error_text(output_error));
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
            print_json(to_sarif(diagnostics, ANIMSPEC_VERSION, rule_text));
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
