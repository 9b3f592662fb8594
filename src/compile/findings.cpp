#include "compile/findings.hpp"

#include <new>

namespace animspec {

void apply_levels(const Levels& levels, Diagnostics& diagnostics) {
    std::vector<Diagnostic> kept;
    for (Diagnostic& item : diagnostics.items()) {
        const auto found = levels.find(item.code);
        const std::optional<Severity> level =
            found == levels.end() || item.severity == Severity::Error ? item.severity : found->second;
        if (!level) continue;
        item.severity = *level;
        kept.push_back(std::move(item));
    }
    diagnostics.items() = std::move(kept);
}

bool fails(const Diagnostics& diagnostics, bool strict) {
    return diagnostics.has_errors() || (strict && diagnostics.count(Severity::Warning) > 0);
}

void capture_failure(const Path& file, Diagnostics& diagnostics, const std::function<void()>& work) {
    Diagnostic finding;
    try {
        work();
        return;
    } catch (const Failure& failure) {
        finding = failure.diagnostic();
    } catch (const std::bad_alloc&) {
        finding = {Code::LimitExceeded, "out of memory"};
    } catch (const std::exception& error) {
        finding = {Code::InvalidValue, std::string("unexpected failure: ") + error.what()};
    }
    if (finding.span.file.empty()) finding.span.file = file.string();
    diagnostics.add(std::move(finding));
}

}  // namespace animspec
