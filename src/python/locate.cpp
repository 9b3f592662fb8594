#include <optional>

#include "animspec/base/lines.hpp"
#include "animspec/python/source.hpp"
#include "python/text/outline.hpp"

namespace animspec::python {

void locate(const Source& source, Diagnostics& diagnostics) {
    std::optional<Outline> outline;
    std::optional<Lines> lines;
    for (Diagnostic& diagnostic : diagnostics.items()) {
        if (!diagnostic.span.file.empty()) continue;
        if (!outline) outline.emplace(source.text);
        if (!lines) lines = source.lines();
        const Extent extent = outline->find(diagnostic.origin).value_or(Extent{});
        diagnostic.span = lines->span(extent.begin, extent.end);
    }
}

}  // namespace animspec::python
