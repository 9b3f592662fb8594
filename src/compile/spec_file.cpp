#include "compile/spec_file.hpp"

#include "base/text.hpp"
#include "spec/decode.hpp"

namespace animspec {

SpecFile read_spec_file(const Path& path, const script::Limits& limits, Workspace& workspace, bool hashes) {
    SpecFile file{{path}};
    ReadLog reads(hashes);
    capture_failure({}, file.diagnostics, [&] {
        file.source = script::read_source(path, reads);
        script::Job job(file.source, limits, &reads, workspace.evaluator());
        job.check_source(file.diagnostics);
        file.specs = decode_specs(job.finish(), clip_name_of(path), file.diagnostics);
        for (const Spec& spec : file.specs) lint::check_spec(spec, file.diagnostics);
    });
    script::locate(file.source, file.diagnostics);
    file.files_read = reads.files();
    return file;
}

std::string clip_name_of(const Path& spec_path) {
    Path name = spec_path.filename();
    for (const char* extension : {".py", ".spec"}) {
        if (extension_of(name) == extension) name = name.stem();
    }
    return name.string();
}

bool has_spec_ending(std::string_view name) {
    return to_lower(name).ends_with(".spec.py");
}

std::optional<RigAddress> rig_of_clips(const std::vector<Spec>& specs, const Path& spec_path,
                                       ReadLog& reads) {
    std::optional<RigAddress> chosen;
    for (const Spec& spec : specs) {
        const std::optional<RigAddress> named = find_rig_of(spec, spec_path, reads);
        if (named && chosen && !is_same_rig(*named, *chosen)) {
            throw Failure({Code::InvalidValue,
                           "this clip is for " + in_quotes(named->label()) + ", and an earlier one for " +
                               in_quotes(chosen->label()),
                           "the clips of one file share a rig",
                           spec.rig ? spec.rig->origin : spec.character->origin});
        }
        if (named) chosen = named;
    }
    return chosen;
}

void choose_conventions(const CompileOptions& options, Spec& spec) {
    if (options.axes) spec.conventions.axes = options.axes;
    if (!spec.conventions.axes) spec.conventions.axes = options.default_axes;
    if (!spec.conventions.neutral) spec.conventions.neutral = options.default_neutral;
    spec.is_for_any_face = options.writes_vrma();
}

std::shared_ptr<const SpecFile> load_spec_file(const Path& path, const script::Limits& limits,
                                               Workspace& workspace, ReadLog& reads) {
    // One spelling, so that findings do not depend on which spec asked first.
    const Path spelled = shortest_spelling(path);
    auto file = workspace.cache().get<SpecFile>(
        spelled.string(), [&] { return read_spec_file(spelled, limits, workspace, reads.hashes()); });
    reads.append(file->files_read);
    return file;
}

Path shortest_spelling(const Path& path) {
    const Path full = tidy_path(full_path(path));
    const Path below = full.lexically_relative(full_path("."));
    return below.empty() || *below.begin() == ".." ? full : below;
}

}  // namespace animspec
