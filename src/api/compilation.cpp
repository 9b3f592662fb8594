#include <cmath>

#include "api/internal.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "compile/output.hpp"
#include "compile/vrm_output.hpp"

namespace animspec::detail {

struct CompilationState {
    CompileOptions options;
    /// Keeps the sources for clips with other parameters. Threads can share it, since nothing here forks.
    mutable Workspace workspace;
    Compilation compiled;
    std::vector<api::Diagnostic> diagnostics;
    std::string glb;
    std::optional<gltf::Document>
        document;  ///< The rig's, with the props.  ///< This and what follows are empty after a failure.
    std::vector<std::string> clip_names;
    std::vector<std::shared_ptr<const ClipState>> clips;
};

}  // namespace animspec::detail

namespace animspec::api {
namespace {

using detail::ClipState;
using detail::CompilationState;

void check_range(const std::string& option, double value, double low, double high) {
    if (value >= low && value <= high) return;
    throw Failure(Code::InvalidValue, "the option " + option + " is " + format_number(value),
                  "give a number from " + format_number(low) + " to " + format_number(high));
}

void check_options(const Options& options) {
    if (options.name.empty() || options.name.find('/') != std::string::npos)
        throw Failure(Code::InvalidValue, "the option name is " + in_quotes(options.name),
                      R"(give a file's name without its folder and ending, such as "walk")");
    if (!options.folder.empty() && !is_folder(options.folder))
        throw Failure(Code::InvalidValue, "there is no folder " + in_quotes(options.folder));
    if (options.tolerance_mm) check_range("tolerance_mm", *options.tolerance_mm, 0, kLargestToleranceMm);
    check_range("timeout_seconds", options.timeout_seconds, script::Limits::kShortestTimeout,
                script::Limits::kLongestTimeout);
}

CompileOptions compile_options(const Options& given, const Path& folder) {
    CompileOptions options{.strict = given.strict, .tolerance_mm = given.tolerance_mm, .mesh = given.mesh};
    options.optimize = given.optimize;
    options.limits.timeout_seconds = given.timeout_seconds;
    if (given.no_exec) options.limits.exec = script::Limits::Exec::Never;
    if (!given.rig.empty() && !given.rig_bytes)
        options.rig = builtin_label(given.rig).value_or((folder / given.rig).string());
    return options;
}

void compile_into(CompilationState& state, std::string_view text, const Options& given) {
    check_options(given);
    // Absolute, since the host may change its directory before it asks for a clip.
    const Path folder = full_path(given.folder.empty() ? "." : given.folder);
    state.options = compile_options(given, folder);
    SpecInMemory spec{folder / (given.name + ".spec.py"), std::string(text)};
    if (given.rig_bytes) {
        spec.rig = rig_from_bytes(*given.rig_bytes, folder / (given.rig.empty() ? "rig" : given.rig),
                                  state.options.limits, state.workspace);
    }
    state.compiled = compile_from_memory(std::move(spec), state.options, state.workspace);
}

std::shared_ptr<const ClipState> clip_state(const gltf::Document& document, Animation animation) {
    const Model& model = document.model();
    return std::make_shared<const ClipState>(model.skeleton, model.morphs, std::move(animation));
}

/// Leaves nothing behind if it throws.
void write_into(CompilationState& state) {
    auto [document, animations] = output_of({&state.compiled}, state.options);
    std::string glb = document.to_glb(animations, {state.options.mesh});
    std::vector<std::string> names;
    std::vector<std::shared_ptr<const ClipState>> clips;
    for (Animation& animation : animations) {
        names.push_back(animation.name);
        clips.push_back(clip_state(document, std::move(animation)));
    }
    state.glb = std::move(glb);
    state.document = document;
    state.clip_names = std::move(names);
    state.clips = std::move(clips);
}

std::size_t index_of_clip(const std::vector<std::string>& names, std::string_view name) {
    if (name.empty() && names.size() == 1) return 0;
    if (contains(names, name)) return position_in(names, name);
    refuse(name.empty() ? "the spec has several clips, and none was named"
                        : "there is no clip " + in_quotes(name),
           "the clips are " + quoted_list(names));
}

void set_parameter(Spec& spec, const std::string& name, double value) {
    std::vector<std::string> known;
    for (auto& [written, parameter] : spec.parameters) {
        known.push_back(written.value);
        if (written.value != name) continue;
        if (!std::isfinite(value)) refuse("the parameter " + in_quotes(name) + " is not a finite number");
        parameter.keys = {{0, {value}}};
        return;
    }
    refuse("there is no parameter " + in_quotes(name),
           known.empty() ? "the clip " + in_quotes(spec.name.value) + " has no parameters"
                         : "the parameters are " + quoted_list(known));
}

/// Only errors fail it, even in strict mode: a game should not lose its clip to a foot that slides.
std::shared_ptr<const ClipState> bake_variant(const CompilationState& state, const Spec& changed) {
    CompileOptions options = state.options;
    options.compress = options.optimize = false;  // It only saves bytes, and these keys are never written.
    animspec::Compilation variant = compile_variant(state.compiled, changed, options, state.workspace);
    std::shared_ptr<const ClipState> clip;
    if (!variant.diagnostics.has_errors()) {
        capture_failure({}, variant.diagnostics, [&] {
            OutputFile output = output_of({&variant}, options, state.document);
            clip = clip_state(output.document, std::move(output.animations.at(0)));
        });
    }
    if (!clip) throw Error(published(variant.diagnostics));
    return clip;
}

}  // namespace

const char* version() noexcept {
    return ANIMSPEC_VERSION;
}

Compilation compile(std::string_view spec, const Options& options) {
    const StandardSettings settings;
    auto state = std::make_shared<CompilationState>();
    Diagnostics thrown;
    capture_failure({}, thrown, [&] {
        compile_into(*state, spec, options);
        if (!state->compiled.failed()) write_into(*state);
    });
    state->compiled.diagnostics.append(thrown);
    state->diagnostics = published(state->compiled.diagnostics);
    return Compilation(std::move(state));
}

Compilation::Compilation(std::shared_ptr<const CompilationState> state) : state_(std::move(state)) {}

bool Compilation::ok() const noexcept {
    return !state_->glb.empty();
}

const std::vector<Diagnostic>& Compilation::diagnostics() const noexcept {
    return state_->diagnostics;
}

const std::string& Compilation::glb() const {
    if (!ok()) throw Error(diagnostics());
    return state_->glb;
}

std::string Compilation::vrma(std::string_view name) const {
    if (!ok()) throw Error(diagnostics());
    const StandardSettings settings;
    const CompiledClip& clip = state_->compiled.clips[index_of_clip(clip_names(), name)];
    Diagnostics found;
    std::string bytes;
    check_vrm_animation(clip, found);
    if (!found.has_errors())
        capture_failure({}, found, [&] { bytes = vrm_animation_of(clip, state_->options).bytes; });
    if (found.has_errors()) throw Error(published(found));
    return bytes;
}

const std::vector<std::string>& Compilation::clip_names() const noexcept {
    return state_->clip_names;
}

Clip Compilation::clip(std::string_view name, const Parameters& parameters) const {
    if (!ok()) throw Error(diagnostics());
    const std::size_t index = index_of_clip(clip_names(), name);
    if (parameters.empty()) return Clip(state_->clips[index]);
    const StandardSettings settings;
    Spec changed = state_->compiled.clips[index].spec;
    for (const auto& [parameter, value] : parameters) set_parameter(changed, parameter, value);
    return Clip(bake_variant(*state_, changed));
}

}  // namespace animspec::api
