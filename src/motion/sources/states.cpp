// A state machine is played out into the strips of a sequence.
#include <algorithm>
#include <limits>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

/// Frames. It bounds the work for a trim that lies hours beyond the states, which is warned of.
constexpr double kLongestLeadIn = 1e6;

struct Transition {
    std::optional<std::size_t> from;  ///< Unset for any state.
    std::size_t to = 0;
    KeyCurve<1> parameter;  ///< Empty for "finished".
    Relation comparison = Relation::Equal;
    double value = 0;
    double fade_frames = 0;
};

bool compares(double left, Relation comparison, double right) {
    // A ramp that is meant to reach a value on a frame may miss it by rounding.
    const double difference = std::abs(left - right) < 1e-9 ? 0 : left - right;
    switch (comparison) {
        case Relation::Less:
            return difference < 0;
        case Relation::AtMost:
            return difference <= 0;
        case Relation::Equal:
            return difference == 0;
        case Relation::Unequal:
            return difference != 0;
        case Relation::AtLeast:
            return difference >= 0;
        case Relation::Greater:
            return difference > 0;
    }
    return false;
}

struct Machine {
    std::vector<Source> states;
    std::size_t initial = 0;
    std::vector<Transition> transitions;

    const Transition* fired(std::size_t state, double age, Moment moment) const {
        for (const Transition& way : transitions) {
            if (way.from ? *way.from != state : way.to == state) continue;
            if (way.parameter.empty() ? age >= states[state].length - 1e-6
                                      : compares(way.parameter.at(moment)[0], way.comparison, way.value))
                return &way;
        }
        return nullptr;
    }

    std::vector<Strip> play_out(const std::vector<Tick>& ticks) const {
        constexpr double kForEver = std::numeric_limits<double>::infinity();
        std::size_t state = initial;
        std::vector<Strip> strips{{&states[state], states[state].loops, 0, kForEver}};
        const auto step = [&](double time, Moment moment) {
            const Transition* way = fired(state, time - strips.back().start, moment);
            if (way == nullptr) return;
            strips.back().end = time + way->fade_frames;
            state = way->to;
            strips.push_back({&states[state], states[state].loops, time, kForEver, way->fade_frames});
        };
        // A trim starts late. The frames that it cuts off are played with the parameters of the first it
        // keeps.
        const double cut_off = ticks.empty() ? 0 : std::min(ticks.front().time, kLongestLeadIn);
        for (int frame = 0; frame + 1 <= cut_off; ++frame) step(frame, ticks.front().moment);
        for (const Tick& tick : ticks) {
            if (!tick.moment.before_snap) step(tick.time, tick.moment);
        }
        // Nothing outlasts the state that replaced it.
        for (std::size_t i = strips.size() - 1; i > 0; --i)
            strips[i - 1].end = std::min(strips[i - 1].end, strips[i].end);
        freeze_buried_strips(strips);
        return strips;
    }
};

std::optional<std::size_t> state_named(Glossary& states, const Name& name, Diagnostics& diagnostics) {
    if (const auto index = states.index_of(name.value)) return index;
    diagnostics.add(Code::InvalidValue, name.origin, "there is no state " + in_quotes(name.value),
                    states.help_for(name.value, "the states"));
    return std::nullopt;
}

std::optional<Transition> bind_transition(SourceBinder& sources, Glossary& states,
                                          const TransitionSpec& written) {
    Diagnostics& diagnostics = sources.binder.diagnostics;
    const bool from_any = written.from.value == "*";
    const std::optional<std::size_t> from =
        from_any ? std::nullopt : state_named(states, written.from, diagnostics);
    const std::optional<std::size_t> to = state_named(states, written.to, diagnostics);
    const std::optional<KeyCurve<1>> parameter =
        written.parameter ? sources.parameter(*written.parameter) : KeyCurve<1>();
    if ((!from && !from_any) || !to || !parameter) return std::nullopt;
    return Transition{from, *to, *parameter, written.comparison, written.value, written.fade_frames};
}

}  // namespace

std::optional<Source> bind_states(SourceBinder& sources, const SourceSpec& spec) {
    const Program& program = sources.binder.program;
    Source whole{.may_snap = true, .neutral = program.neutral_kind, .fills_any_length = true};
    const auto machine = std::make_shared<Machine>();
    for (const auto& state : spec.states) {
        if (auto source = sources.bind(state.value))
            inherit(whole, machine->states.emplace_back(std::move(*source)));
    }
    for (const Source& state : machine->states) whole.length += state.length;
    Glossary names = Glossary::of(spec.states);
    for (const TransitionSpec& written : spec.transitions) {
        if (auto way = bind_transition(sources, names, written))
            machine->transitions.push_back(std::move(*way));
    }
    const std::optional<std::size_t> initial =
        spec.initial ? state_named(names, *spec.initial, sources.binder.diagnostics) : 0;
    if (!initial || machine->states.size() < spec.states.size()) return std::nullopt;
    machine->initial = *initial;
    whole.start = machine->states[*initial].start;
    whole.play = [machine, body = program.body, neutral = whole.neutral](const std::vector<Tick>& ticks,
                                                                         bool /*repeats*/) {
        return play_strips(*body, neutral, machine->play_out(ticks), ticks);
    };
    return whole;
}

}  // namespace animspec
