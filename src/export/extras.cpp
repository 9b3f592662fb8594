#include "export/extras.hpp"

#include <cmath>

namespace animspec {
namespace {

/// Adding 0 turns a negative zero into a plain one.
double to_four_places(double number) {
    return std::round(number * 1e4) / 1e4 + 0.0;
}

Value::Dict common_extras(bool loop, double fps, const Value& style, const std::vector<Event>& events) {
    Value::List listed;
    for (const Event& event : events)
        listed.emplace_back(
            Value::Dict{{"name", event.name}, {"frame", event.frame}, {"time", event.frame / fps}});
    return {{"loop", loop},
            {"fps", fps == static_cast<int>(fps) ? Value(static_cast<int>(fps)) : Value(fps)},
            {"style", style.is_none() ? Value(Value::Dict{}) : style},
            {"events", std::move(listed)}};
}

void add_travel(const Vec3& travel, double turn, double speed, Value::Dict& extras) {
    extras.emplace_back("travel", Value::List{to_four_places(travel.x()), to_four_places(travel.y()),
                                              to_four_places(travel.z())});
    extras.emplace_back("turn_deg", to_four_places(degrees(turn)));
    extras.emplace_back("speed", to_four_places(speed));
}

}  // namespace

Value extras_of(const Spec& spec, const Program& program, const Take& take) {
    Value::Dict extras = common_extras(spec.loop, spec.fps, spec.style, take.events);
    const Place net = take.trajectory.net();
    add_travel(program.body->space.to_character(net.shift), net.heading,
               take.trajectory.length() * program.fps / program.last_frame, extras);
    if (program.additive) extras.emplace_back("additive", true);
    return extras;
}

Value extras_of_still_clip(double fps) {
    Value::Dict extras = common_extras(false, fps, {}, {});
    add_travel(Vec3::Zero(), 0, 0, extras);
    return extras;
}

}  // namespace animspec
