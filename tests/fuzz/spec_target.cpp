// JSON as a spec's variables: it gets diagnostics, or becomes a clip whose every number is finite.
#include <limits>
#include <map>

#include "base/json.hpp"
#include "body/builtin.hpp"
#include "compile/output.hpp"
#include "fuzz/json.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/target.hpp"
#include "lint/lint.hpp"
#include "motion/bind.hpp"
#include "spec/character.hpp"
#include "spec/decode.hpp"

namespace animspec::fuzz {
namespace {

/// Longer clips are bound and not baked: they would take the time of hundreds of short ones.
constexpr int kMaxBakedFrames = 32;

/// Texts that stand for what Python can say and JSON cannot.
const std::map<std::string, Value> kStandIns{{"<nan>", std::numeric_limits<double>::quiet_NaN()},
                                             {"<inf>", std::numeric_limits<double>::infinity()},
                                             {"<function>", Value::Opaque{"function"}}};

void replace_stand_ins(Value& value) {
    if (value.is_list()) {
        for (Value& item : value.list()) replace_stand_ins(item);
    } else if (value.is_dict()) {
        for (Value::Entry& entry : value.dict()) replace_stand_ins(entry.second);
    } else if (value.is_text() && kStandIns.contains(value.text())) {
        value = kStandIns.at(value.text());
    }
}

/// The built-in rig that a clip names, or else the humanoid.
const gltf::Document& builtin_document(const Spec& spec) {
    static const auto documents = [] {
        std::map<std::string, gltf::Document> all;
        for (const std::string& name : builtin_rig_names())
            all.emplace(RigAddress{name}.label(), gltf::Document::from_mannequin(builtin_rig(name).value()));
        return all;
    }();
    const auto named = documents.find(spec.rig ? spec.rig->value : "");
    return named == documents.end() ? documents.at("builtin:humanoid") : named->second;
}

void expect_playable(const Track& track) {
    const auto finite = [](float number) { return std::isfinite(number); };
    const std::vector<float>& times = track.times;
    expect(std::all_of(track.values.begin(), track.values.end(), finite), "keys are finite");
    expect(!times.empty() && std::all_of(times.begin(), times.end(), finite), "times are finite");
    expect(std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end(),
           "times rise");
}

void compile_clip(const Spec& spec, const gltf::Document& document, const Diagnostics& so_far) {
    Compilation result{.diagnostics = so_far, .document = document, .clips = {{spec}}};
    Diagnostics& diagnostics = result.diagnostics;
    CompiledClip& clip = result.clips.front();
    const Model& model = document.model();
    clip.rig = std::make_shared<const Body>(
        recognise_body(model, bind_overrides(spec, model.skeleton, diagnostics)));
    lint::check_spec(spec, diagnostics);
    clip.program = bind(spec, *clip.rig, diagnostics);
    if (diagnostics.has_errors() || clip.program.last_frame > kMaxBakedFrames) return;
    clip.baked = bake(clip.program, diagnostics);
    if (diagnostics.has_errors()) return;
    lint::check_motion(spec, clip.program, clip.baked, {}, diagnostics);
    for (const Animation& animation : reduce_clips(result, {})) {
        for (const Track& track : animation.tracks) expect_playable(track);
    }
}

/// A character in the same input is the rig of its clips.
void compile_variables(const Value& globals) {
    Diagnostics diagnostics;
    std::optional<gltf::Document> character;
    if (globals.find("SPEC") != nullptr) {
        const std::optional<Mannequin> mannequin = decode_character(globals, diagnostics);
        expect(mannequin || diagnostics.has_errors(), "a refused character has an error");
        if (mannequin) character = gltf::Document::from_mannequin(*mannequin);
    }
    for (const Spec& spec : decode_specs(globals, "clip", diagnostics))
        compile_clip(spec, character ? *character : builtin_document(spec), diagnostics);
}

std::vector<std::string> spec_words() {
    std::vector<std::string> words{"",
                                   "_",
                                   "#3",
                                   "#-1",
                                   "base",
                                   "mirror",
                                   "leg_L",
                                   "ik_foot_L",
                                   "pole_knee_L",
                                   "ik_hand_R",
                                   "look_target",
                                   "ik_spine_tip",
                                   "humanoid_legs",
                                   "humanoid_arms",
                                   "basic_spine",
                                   "head_look"};
    for (const auto& stand_in : kStandIns) words.push_back(stand_in.first);
    for (const std::string& name : builtin_rig_names()) words.push_back(RigAddress{name}.label());
    for (const Bone& bone : builtin_document({}).model().skeleton.bones()) words.push_back(bone.name);
    return words;
}

/// Empty to have the input's bytes changed instead.
std::string mutant_of(std::string_view text, unsigned seed) {
    static const std::vector<std::string> words = spec_words();
    Mutator mutator(seed, words);
    std::optional<Value> globals = parse_json(text);
    if (!globals || !globals->is_dict() || globals->dict().empty() || mutator.one_in(10)) return {};
    if (mutator.one_in(2)) {
        mutator.disturb(*globals);
    } else {
        mutator.grow(globals->dict().front().second, spec_shape());
    }
    return to_json(*globals);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::optional<Value> globals = parse_json(text_of(data, size));
    if (!globals || !globals->is_dict()) return 0;
    replace_stand_ins(*globals);
    try {
        compile_variables(*globals);
    } catch (const Failure& failure) {
        expect(!failure.diagnostic().message.empty(), "a refusal gives its cause");
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    return replace_input(mutant_of(text_of(data, size), seed), data, size, room);
}

}  // namespace animspec::fuzz
