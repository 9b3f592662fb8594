#include "compile/in_place.hpp"

#include <map>

#include "base/text.hpp"
#include "compile/output.hpp"

namespace animspec {
namespace {

/// The names of the clips that are to be written, and where each is given.
using NewNames = std::map<std::string, Origin>;

NewNames new_clip_names(const CompileOptions& options, const Compilation& compilation) {
    NewNames names;
    for (const CompiledClip& clip : compilation.clips)
        names.emplace(name_in_file(options.target, clip.spec), clip.spec.name.origin);
    if (options.rest_clip) names.emplace(kRestClipName, Origin());
    return names;
}

/// Those that take the place of a clip which no spec could make again.
NewNames names_of_foreign_clips(const CompileOptions& options, const Compilation& compilation) {
    NewNames foreign;
    if (!options.mesh || !compilation.document) return foreign;
    const NewNames names = new_clip_names(options, compilation);
    for (const gltf::ClipHeading& stored : compilation.rig->clips()) {
        const auto taken = names.find(stored.name);
        if (taken != names.end() && !stored.was_compiled()) foreign.insert(*taken);
    }
    return foreign;
}

}  // namespace

void note_replaced_clips(const CompileOptions& options, Compilation& compilation) {
    for (const auto& [name, origin] : names_of_foreign_clips(options, compilation)) {
        compilation.diagnostics.add(
            Code::ClipReplaced, origin,
            "this takes the place of the rig's own clip " + in_quotes(name) + " in the output",
            "to keep both, give the spec another \"name\"");
    }
}

bool is_in_place(const Path& out, const CompileOptions& options) {
    return !options.writes_vrma() && options.rig && !builtin_label(*options.rig) &&
           is_same_file(*options.rig, out) && read_start(out, 4) == "glTF";
}

void check_in_place(const Path& out, const CompileOptions& options, const Compilation& compilation) {
    const std::string file = in_quotes(out.string());
    if (!options.mesh) {
        throw Failure(Code::WriteFailed,
                      "in place, an output with no mesh would strip " + file + " of its meshes and clips",
                      "write to another file, or leave out --no-mesh and `mesh = false`");
    }
    const NewNames names = new_clip_names(options, compilation);
    for (const PlayedClip& source : compilation.played) {
        if (!names.contains(source.name) || !is_same_file(source.file, out)) continue;
        throw Failure(Code::WriteFailed,
                      "in place, " + in_quotes(source.name) + " would replace its own source in " + file +
                          ", so each run would compound the edit",
                      "give the spec another \"name\", or write to another file");
    }
    const NewNames foreign = names_of_foreign_clips(options, compilation);
    if (foreign.empty() || options.overwrite) return;
    throw Failure(Code::WriteFailed,
                  file + " has a clip " + in_quotes(foreign.begin()->first) +
                      " that animspec did not compile, and it would be lost",
                  "give the spec another \"name\"; or, to replace that clip, pass --overwrite");
}

}  // namespace animspec
