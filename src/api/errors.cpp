#include "api/internal.hpp"
#include "base/lists.hpp"

namespace animspec::api {
namespace {

Severity published(animspec::Severity severity) {
    if (severity == animspec::Severity::Note) return Severity::Note;
    return severity == animspec::Severity::Warning ? Severity::Warning : Severity::Error;
}

/// The first of the gravest: in strict mode, that may be a warning.
std::string summary_of(const std::vector<Diagnostic>& diagnostics) {
    const auto worst = std::ranges::max_element(diagnostics, {}, &Diagnostic::severity);
    if (worst == diagnostics.end()) return {};
    std::string place = worst->file;
    if (worst->line > 0) place += ":" + std::to_string(worst->line) + ":" + std::to_string(worst->column);
    return (place.empty() ? "" : place + ": ") + worst->message +
           (worst->help.empty() ? "" : ": " + worst->help);
}

}  // namespace

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(summary_of(diagnostics)), diagnostics_(std::move(diagnostics)) {}

std::vector<Diagnostic> published(const Diagnostics& diagnostics) {
    return collect<Diagnostic>(diagnostics.items(), [](const animspec::Diagnostic& item) -> Diagnostic {
        return {published(item.severity),
                std::string(name_of(item.code)),
                item.message,
                item.help,
                item.span.file,
                item.span.line,
                item.span.column};
    });
}

void refuse(std::string message, std::string help, Code code) {
    throw Error({{Severity::Error, std::string(name_of(code)), std::move(message), std::move(help)}});
}

}  // namespace animspec::api
