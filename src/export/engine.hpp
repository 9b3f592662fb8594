// The engines whose conventions an output can follow.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "spec/spec.hpp"

namespace animspec {

enum class Engine { Godot, Three, Bevy, Unity };

/// In the order of `Engine`.
inline constexpr std::array<std::string_view, 4> kEngineNames{"godot", "three", "bevy", "unity"};

/// Notes the keys that the engine's importer does not read, and a name that it would misread.
void note_for_engine(Engine engine, const Spec& spec, Diagnostics& diagnostics);

/// What a clip is called inside the file.
std::string name_in_file(std::optional<Engine> engine, const Spec& spec);

/// What game code calls it, once the engine has imported that file.
std::string name_in_game(std::optional<Engine> engine, const Spec& spec);

}  // namespace animspec
