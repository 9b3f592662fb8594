// The engines whose conventions an output can follow.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "animspec/spec/spec.hpp"

namespace animspec {

enum class Engine { Godot, Three, Bevy, Unity };

/// In the order of `Engine`.
inline constexpr std::array<std::string_view, 4> kEngineNames{"godot", "three", "bevy", "unity"};

/// Notes the keys of a spec that are written to the file, but that the engine's importer does not read.
void note_dropped_keys(Engine engine, const Spec& spec, Diagnostics& diagnostics);

/// What a clip is called inside the file.
std::string name_for_engine(Engine engine, const Spec& spec);

}  // namespace animspec
