// The JSON of `OUT.validation.json` and `--report`.
#pragma once

#include <string>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

/// What the report keeps of a clip, so that its rig and poses can be freed.
struct CheckedClip {
    std::string file;
    std::string name;
    std::string armature;
    std::size_t frames = 0;
    Value::Dict hinges;  ///< By bone, as the report has them.
    Value::Dict metrics;
};

CheckedClip checked_clip(const Path& file, const std::string& name, const Skeleton& skeleton,
                         std::size_t frames, const lint::Measurements& measurements);

/// The clips of a compilation that got as far as being baked.
std::vector<CheckedClip> checked_clips(const Path& spec_path, const Compilation& compilation);

/// With several clips, the top-level fields cover them all, and "clips" has each one's own.
std::string report_text(const std::vector<CheckedClip>& clips, const Diagnostics& diagnostics);

/// A clip with a `rig_setup` gets a report beside its GLB, unasked.
bool asks_for_report(const Spec& spec);
Path report_beside(Path glb);

/// Whether a file is such a report, from any release.
bool is_own_report(const Path& path);

/// For a new GLB that gets no report: an earlier one beside it would describe another clip.
void remove_report_beside(const Path& glb);

}  // namespace animspec
