// Any bytes as a spec's file, which is read and searched but never run: every finding gets a place in it.
#include <sys/mman.h>

#include "fuzz/target.hpp"
#include "platform/descriptor.hpp"
#include "script/source.hpp"

namespace animspec::fuzz {
namespace {

script::Source read_as_file(std::string_view bytes) {
    const Descriptor file(memfd_create("spec", MFD_CLOEXEC));
    file.write_all(bytes);
    ReadLog unused;
    return script::read_source("/proc/self/fd/" + std::to_string(file.get()), unused);
}

/// A finding at each step of some paths that the seeds hold.
Diagnostics findings_to_place() {
    const std::vector<std::vector<Origin::Step>> paths{
        {"ANIMATION", "animation", "poses", "stand", "Hips", "location", 2U},
        {"ANIMATION", "phases", 1U, "ik_targets", "ik_foot_L", 0U, "frame"},
        {"ANIMATIONS", 1U, "poses", "a", "Head", "pitch"},
        {"SPEC", "character", "skeleton", 0U, "head"},
    };
    Diagnostics diagnostics;
    for (const auto& path : paths) {
        Origin origin;
        for (const Origin::Step& step : path) {
            origin = origin / step;
            diagnostics.add(Code::InvalidValue, origin, "a value");
            diagnostics.add(Code::UnknownKey, origin.key(), "a key");
        }
    }
    return diagnostics;
}

void place_findings(const script::Source& source) {
    static const Diagnostics unplaced = findings_to_place();
    Diagnostics diagnostics = unplaced;
    script::check_source(source, diagnostics);
    script::locate(source, diagnostics);
    const auto lines = std::count(source.text.begin(), source.text.end(), '\n') + 1;
    for (const Diagnostic& item : diagnostics.items()) {
        const SourceSpan& span = item.span;
        expect(span.line >= 1 && span.line <= lines, "a finding is on a line of the file");
        expect(span.column >= 1 && span.length >= 0, "a finding has a column");
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        place_findings(read_as_file(text_of(data, size)));
    } catch (const Failure& failure) {
        expect(!failure.diagnostic().span.file.empty(), "a refusal names the file");
    }
    return 0;
}

}  // namespace animspec::fuzz
