#include "animspec/api/animspec.h"
#include "animspec/api/animspec.hpp"
#include "api/internal.hpp"
#include "base/lists.hpp"

namespace api = animspec::api;

struct animspec_options {
    api::Options values;
};

// In these two, the C structures point into the members before them.

struct animspec_compilation {
    api::Compilation result;
    std::vector<animspec_diagnostic> diagnostics;
};

struct animspec_clip {
    std::optional<api::Clip> result;
    std::vector<api::Diagnostic> mistakes;
    std::vector<animspec_bone> bones;
    std::vector<animspec_morph> morphs;
    std::vector<animspec_diagnostic> diagnostics;
};

namespace {

/// What `work` returns, or else `fallback`.
template <class Result, class Work>
Result unless_thrown(Result fallback, Work work) {
    try {
        return work();
    } catch (...) {
        return fallback;
    }
}

template <class Member, class Value>
bool set_option(animspec_options* options, Member api::Options::*member, Value value) {
    if (options == nullptr) return false;
    return unless_thrown(false, [&] {
        options->values.*member = value;
        return true;
    });
}

template <class Item>
const Item* item_at(const std::vector<Item>& items, size_t index) {
    return index < items.size() ? &items[index] : nullptr;
}

template <size_t Size>
void copy_numbers(const std::array<double, Size>& from, double (&to)[Size]) {
    std::copy(from.begin(), from.end(), to);
}

api::Vector vector_at(const double* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

static_assert(ANIMSPEC_NOTE == static_cast<int>(api::Severity::Note) &&
              ANIMSPEC_WARNING == static_cast<int>(api::Severity::Warning) &&
              ANIMSPEC_ERROR == static_cast<int>(api::Severity::Error));

std::vector<animspec_diagnostic> views_of(const std::vector<api::Diagnostic>& diagnostics) {
    return animspec::collect<animspec_diagnostic>(diagnostics,
                                                  [](const api::Diagnostic& item) -> animspec_diagnostic {
                                                      return {static_cast<animspec_severity>(item.severity),
                                                              item.code.c_str(),
                                                              item.message.c_str(),
                                                              item.help.c_str(),
                                                              item.file.c_str(),
                                                              item.line,
                                                              item.column};
                                                  });
}

api::Parameters parameters_at(const animspec_parameter* given, size_t count) {
    api::Parameters parameters;
    for (size_t at = 0; at < count; ++at) {
        if (given == nullptr || given[at].name == nullptr) api::refuse("a parameter or its name is NULL");
        if (!parameters.emplace(given[at].name, given[at].value).second)
            api::refuse(std::string("the parameter \"").append(given[at].name).append("\" is given twice"));
    }
    return parameters;
}

void write_pose(const api::BonePose& from, animspec_bone_pose& to) {
    copy_numbers(from.local.translation, to.translation);
    copy_numbers(from.local.rotation, to.rotation);
    copy_numbers(from.local.scale, to.scale);
    copy_numbers(from.world.position, to.world_position);
    copy_numbers(from.world.rotation, to.world_rotation);
    copy_numbers(from.world.matrix, to.world_matrix);
}

}  // namespace

const char* animspec_version() {
    return api::version();
}

animspec_options* animspec_options_new() {
    return unless_thrown<animspec_options*>(nullptr, [] { return new animspec_options; });
}

void animspec_options_free(animspec_options* options) {
    delete options;
}

bool animspec_options_set_name(animspec_options* options, const char* name) {
    return name != nullptr && set_option(options, &api::Options::name, name);
}

bool animspec_options_set_folder(animspec_options* options, const char* folder) {
    return folder != nullptr && set_option(options, &api::Options::folder, folder);
}

bool animspec_options_set_rig(animspec_options* options, const char* rig) {
    return rig != nullptr && set_option(options, &api::Options::rig, rig);
}

bool animspec_options_set_rig_bytes(animspec_options* options, const void* bytes, size_t size) {
    return bytes != nullptr && set_option(options, &api::Options::rig_bytes,
                                          std::string_view(static_cast<const char*>(bytes), size));
}

bool animspec_options_set_tolerance_mm(animspec_options* options, double millimetres) {
    return set_option(options, &api::Options::tolerance_mm, millimetres);
}

bool animspec_options_set_optimize(animspec_options* options, bool optimize) {
    return set_option(options, &api::Options::optimize, optimize);
}

bool animspec_options_set_mesh(animspec_options* options, bool mesh) {
    return set_option(options, &api::Options::mesh, mesh);
}

bool animspec_options_set_strict(animspec_options* options, bool strict) {
    return set_option(options, &api::Options::strict, strict);
}

bool animspec_options_set_no_exec(animspec_options* options, bool no_exec) {
    return set_option(options, &api::Options::no_exec, no_exec);
}

bool animspec_options_set_timeout_seconds(animspec_options* options, double seconds) {
    return set_option(options, &api::Options::timeout_seconds, seconds);
}

animspec_compilation* animspec_compile(const char* spec, size_t size, const animspec_options* options) {
    return unless_thrown<animspec_compilation*>(nullptr, [&] {
        const std::string_view text = spec == nullptr ? std::string_view() : std::string_view(spec, size);
        const api::Compilation result =
            options == nullptr ? api::compile(text) : api::compile(text, options->values);
        return new animspec_compilation{result, views_of(result.diagnostics())};
    });
}

void animspec_compilation_free(animspec_compilation* compilation) {
    delete compilation;
}

bool animspec_compilation_ok(const animspec_compilation* compilation) {
    return compilation != nullptr && compilation->result.ok();
}

const animspec_diagnostic* animspec_compilation_diagnostic(const animspec_compilation* compilation,
                                                           size_t index) {
    return compilation == nullptr ? nullptr : item_at(compilation->diagnostics, index);
}

const char* animspec_compilation_clip_name(const animspec_compilation* compilation, size_t index) {
    const std::string* name =
        compilation == nullptr ? nullptr : item_at(compilation->result.clip_names(), index);
    return name == nullptr ? nullptr : name->c_str();
}

const void* animspec_compilation_glb(const animspec_compilation* compilation, size_t* size) {
    if (size == nullptr) return nullptr;
    const bool ok = animspec_compilation_ok(compilation);
    *size = ok ? compilation->result.glb().size() : 0;
    return ok ? compilation->result.glb().data() : nullptr;
}

size_t animspec_compilation_vrma(const animspec_compilation* compilation, const char* name, void* bytes,
                                 size_t capacity) {
    if (compilation == nullptr) return 0;
    return unless_thrown<size_t>(0, [&] {
        const std::string file = compilation->result.vrma(name == nullptr ? "" : name);
        if (bytes != nullptr && file.size() <= capacity) file.copy(static_cast<char*>(bytes), file.size());
        return file.size();
    });
}

animspec_clip* animspec_clip_new(const animspec_compilation* compilation, const char* name,
                                 const animspec_parameter* parameters, size_t parameter_count) {
    return unless_thrown<animspec_clip*>(nullptr, [&] {
        auto clip = std::make_unique<animspec_clip>();
        try {
            if (compilation == nullptr) api::refuse("the compilation is NULL");
            clip->result = compilation->result.clip(name == nullptr ? "" : name,
                                                    parameters_at(parameters, parameter_count));
            for (const api::Bone& bone : clip->result->bones())
                clip->bones.push_back({bone.name.c_str(), bone.parent, bone.node});
            for (const api::Morph& morph : clip->result->morphs())
                clip->morphs.push_back({morph.name.c_str(), morph.bone, morph.target, morph.default_weight});
        } catch (const api::Error& error) {
            clip->mistakes = error.diagnostics();
            clip->diagnostics = views_of(clip->mistakes);
        }
        return clip.release();
    });
}

void animspec_clip_free(animspec_clip* clip) {
    delete clip;
}

bool animspec_clip_ok(const animspec_clip* clip) {
    return clip != nullptr && clip->result.has_value();
}

const animspec_diagnostic* animspec_clip_diagnostic(const animspec_clip* clip, size_t index) {
    return clip == nullptr ? nullptr : item_at(clip->diagnostics, index);
}

const char* animspec_clip_name(const animspec_clip* clip) {
    return animspec_clip_ok(clip) ? clip->result->name().c_str() : nullptr;
}

double animspec_clip_duration(const animspec_clip* clip) {
    return animspec_clip_ok(clip) ? clip->result->duration() : 0;
}

bool animspec_clip_loops(const animspec_clip* clip) {
    return animspec_clip_ok(clip) && clip->result->loops();
}

size_t animspec_clip_bone_count(const animspec_clip* clip) {
    return clip == nullptr ? 0 : clip->bones.size();
}

const animspec_bone* animspec_clip_bone(const animspec_clip* clip, size_t index) {
    return clip == nullptr ? nullptr : item_at(clip->bones, index);
}

int animspec_clip_find_bone(const animspec_clip* clip, const char* name) {
    if (!animspec_clip_ok(clip) || name == nullptr) return -1;
    return unless_thrown(-1, [&] { return clip->result->find_bone(name); });
}

bool animspec_clip_sample(const animspec_clip* clip, double seconds, animspec_bone_pose* poses,
                          size_t capacity) {
    if (!animspec_clip_ok(clip) || poses == nullptr || capacity < clip->bones.size()) return false;
    return unless_thrown(false, [&] {
        for (const api::BonePose& pose : clip->result->sample(seconds)) write_pose(pose, *poses++);
        return true;
    });
}

size_t animspec_clip_morph_count(const animspec_clip* clip) {
    return clip == nullptr ? 0 : clip->morphs.size();
}

const animspec_morph* animspec_clip_morph(const animspec_clip* clip, size_t index) {
    return clip == nullptr ? nullptr : item_at(clip->morphs, index);
}

bool animspec_clip_sample_morphs(const animspec_clip* clip, double seconds, double* weights,
                                 size_t capacity) {
    if (!animspec_clip_ok(clip) || weights == nullptr || capacity < clip->morphs.size()) return false;
    return unless_thrown(false, [&] {
        std::ranges::copy(clip->result->sample_morphs(seconds), weights);
        return true;
    });
}

bool animspec_solve_two_bone(const animspec_limb* limb, const double target[3], const double pole[3],
                             animspec_limb_solution* solution) {
    if (limb == nullptr || target == nullptr || solution == nullptr) return false;
    return unless_thrown(false, [&] {
        const api::LimbSolution solved = api::solve_two_bone(
            {vector_at(limb->root), vector_at(limb->joint), vector_at(limb->tip)}, vector_at(target),
            pole == nullptr ? std::nullopt : std::optional(vector_at(pole)));
        copy_numbers(solved.limb.root, solution->limb.root);
        copy_numbers(solved.limb.joint, solution->limb.joint);
        copy_numbers(solved.limb.tip, solution->limb.tip);
        copy_numbers(solved.upper_turn, solution->upper_turn);
        copy_numbers(solved.lower_turn, solution->lower_turn);
        return true;
    });
}
