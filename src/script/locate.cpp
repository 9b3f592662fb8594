#include <optional>

#include "base/lines.hpp"
#include "script/source.hpp"
#include "script/text/outline.hpp"

namespace animspec::script {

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

}  // namespace animspec::script
