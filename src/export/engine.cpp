#include "export/engine.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace animspec {
namespace {

constexpr std::string_view kGodotLoopEnding = "-loop";

/// Godot drops these from a name or replaces them, each version in its own way.
std::string without_godot_punctuation(std::string name) {
    const auto is_reserved = [](char c) {
        return std::string_view(".:@/\"%,[$").find(c) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), is_reserved, '_');
    return name;
}

bool godot_loops_by_start(const std::string& name) {
    const std::string lower = to_lower(name);
    return lower.starts_with("loop") || lower.starts_with("cycle");
}

/// Godot 4's editor also finds its hints before a number, as in "walk_loop_2".
bool godot_loops_by_end(const std::string& name) {
    const std::string lower = to_lower(name);
    const std::string stem = lower.substr(0, lower.find_last_not_of("0123456789_ ") + 1);
    const auto is_hint = [&stem](const std::string& word) {
        return stem.ends_with("-" + word) || stem.ends_with("_" + word);
    };
    return lower.ends_with("loop") || lower.ends_with("cycle") || is_hint("loop") || is_hint("cycle") ||
           is_hint("loop_mode");
}

/// Godot takes a clip's loop flag from its name, and Godot 4 then drops the "-loop".
std::string name_in_godot(const Spec& spec) {
    std::string name = without_godot_punctuation(spec.name.value);
    if (spec.loop) {
        const bool has_ending = name.size() > kGodotLoopEnding.size() && name.ends_with(kGodotLoopEnding);
        return name.substr(0, name.size() - (has_ending ? kGodotLoopEnding.size() : 0));
    }
    if (godot_loops_by_start(name)) name.insert(0, "once-");
    if (godot_loops_by_end(name)) name.append("-once");
    return name;
}

void note_for_godot(const Spec& spec, Diagnostics& diagnostics) {
    const std::string& own = spec.name.value;
    if (name_in_godot(spec) == own || name_in_file(Engine::Godot, spec) == own) return;
    diagnostics.add(
        Code::ClipRenamed, spec.name.origin, "in Godot this clip is called " + in_quotes(name_in_godot(spec)),
        without_godot_punctuation(own) != own
            ? "Godot allows none of . : @ \" % , [ $ in a name"
            : "Godot would loop it, as it does any name that starts or ends with \"loop\" or \"cycle\"");
}

void note_for_unity(const Spec& spec, Diagnostics& diagnostics) {
    const auto note = [&](const char* key, const char* message, const char* help) {
        diagnostics.add(Code::KeyNotUsed, (spec.origin / key).key(), message, help);
    };
    if (!spec.events.empty()) {
        note("events", "events go in the clip's extras, from which Unity's glTFast makes no animation events",
             "add them in Unity, from the extras or from the build's manifest");
    }
    if (spec.additive && spec.additive->enabled) {
        note("additive", "Unity's glTFast does not mark a clip as additive",
             "play it on an additive layer, with the rest pose as its reference");
    }
}

}  // namespace

void note_for_engine(Engine engine, const Spec& spec, Diagnostics& diagnostics) {
    if (engine == Engine::Godot) note_for_godot(spec, diagnostics);
    if (engine == Engine::Unity) note_for_unity(spec, diagnostics);
}

std::string name_in_file(std::optional<Engine> engine, const Spec& spec) {
    return name_in_game(engine, spec).append(engine == Engine::Godot && spec.loop ? kGodotLoopEnding : "");
}

std::string name_in_game(std::optional<Engine> engine, const Spec& spec) {
    return engine == Engine::Godot ? name_in_godot(spec) : spec.name.value;
}

}  // namespace animspec
