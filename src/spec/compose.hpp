// The parts of a spec that build on other clips, and that ready a clip for an engine.
#pragma once

#include <vector>

#include "spec/terms.hpp"

namespace animspec {

struct BlendEntrySpec;
struct StripSpec;

enum class Relation { Less, AtMost, Equal, Unequal, AtLeast, Greater };

struct TransitionSpec {
    Name from;
    Name to;
    std::optional<Name> parameter;  ///< Unset for "finished".
    Relation comparison = Relation::Equal;
    double value = 0;
    double fade_frames = 0;
};

/// Exactly one of `reference`, `clip`, `blend`, `sequence` and `states` is set.
struct SourceSpec {
    Origin origin;
    std::optional<Name> reference;
    std::vector<SourceSpec> clip;  ///< One at most.
    std::vector<BlendEntrySpec> blend;
    Located<std::vector<Name>> by;
    std::vector<StripSpec> sequence;
    std::vector<Named<SourceSpec>> states;
    std::optional<Name> initial;
    std::vector<TransitionSpec> transitions;
    std::optional<Located<Interval>> trim;
    double speed = 1;
    bool mirror = false;
    bool events = true;
    Located<bool> finds_cycle;
    bool reverse = false;
    std::vector<NumberKey> time;
};

struct BlendEntrySpec {
    SourceSpec source;
    Located<std::vector<double>> at;
};

struct StripSpec {
    SourceSpec source;
    Located<FrameRange> frames;
    std::optional<bool> loop;
    std::optional<double> fade_frames;
};

struct ParameterSpec {
    struct Setting {
        double number = 0;
        bool is_flag = false;
    };
    struct Key {
        int frame = 0;
        Setting value;
    };

    std::vector<Key> keys;
};

struct OverlaySpec {
    Origin origin;
    SourceSpec source;
    bool replaces = false;
    bool from_first_frame = false;
    std::optional<std::vector<Name>> mask;
    double weight = 1;
    std::optional<Name> weight_parameter;
};

struct AdditiveSpec {
    bool enabled = true;
    std::optional<Name> reference;
};

enum class RootMotionKind { InPlace, Extract, Velocity };

struct RootMotionSpec {
    RootMotionKind kind = RootMotionKind::Velocity;
    Triple velocity{};
    std::optional<Located<Triple>> arrive;  ///< With it, `kind` is `Extract`.
    std::optional<Located<double>> turn_deg;
};

struct EventSpec {
    Origin origin;
    int frame = 0;
    std::string name;
};

}  // namespace animspec
