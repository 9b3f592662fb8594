#include "animspec/build/engine.hpp"

namespace animspec {

void note_dropped_keys(Engine engine, const Spec& spec, Diagnostics& diagnostics) {
    if (engine != Engine::Unity) return;
    const auto note = [&](const char* key, const char* message, const char* help) {
        diagnostics.add({Code::KeyNotUsed, message, help, (spec.origin / key).key(), {}, Severity::Note});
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

std::string name_for_engine(Engine engine, const Spec& spec) {
    const std::string& name = spec.name.value;
    return engine == Engine::Godot && spec.loop && !name.ends_with("-loop") ? name + "-loop" : name;
}

}  // namespace animspec
