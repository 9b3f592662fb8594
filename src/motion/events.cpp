#include <algorithm>
#include <cmath>

#include "motion/passes.hpp"

namespace animspec {
namespace {

/// A landing this near to a footstep that a source has brought is that footstep.
constexpr double kSameStepSeconds = 0.2;

void add_footsteps(const Program& program, const std::vector<std::size_t>& legs, Take& take) {
    std::map<std::string, std::set<int>> brought;
    for (const Event& event : take.events) brought[event.name].insert(event.frame);
    const int reach = static_cast<int>(kSameStepSeconds * program.fps);
    for (const std::size_t leg : legs) {
        const std::string name = kFootstep + program.body->legs[leg].name;
        const std::set<int>& frames = brought[name];
        const auto has_one_near = [&](int frame) {
            return frames.lower_bound(frame - reach) != frames.upper_bound(frame + reach);
        };
        const int lap = program.loop ? program.last_frame : 0;
        for (const int frame : take.contacts.landings[leg]) {
            if (!has_one_near(frame) && !has_one_near(frame - lap) && !has_one_near(frame + lap))
                take.events.push_back({frame, name});
        }
    }
}

}  // namespace

Pass events_pass(Binder& binder) {
    std::vector<Event> own;
    own.reserve(binder.spec.events.size());
    for (const EventSpec& event : binder.spec.events) own.push_back({event.frame, event.name});
    for (const Prop& prop : binder.program.props) {
        for (const Prop::Carry& carry : prop.carries) {
            if (prop.is_grabbed_for(carry)) own.push_back({carry.first, "grab_" + prop.name});
            if (carry.last != Prop::Carry::kNever) own.push_back({carry.last, "release_" + prop.name});
        }
    }
    std::vector<std::size_t> stepping;
    for (std::size_t leg = 0; leg < binder.body.legs.size(); ++leg) {
        if (binder.places_foot(leg)) stepping.push_back(leg);
    }
    return [own, stepping](const Program& program, Take& take) {
        std::vector<Event>& events = take.events;
        add_footsteps(program, stepping, take);
        std::erase_if(events, [&](const Event& event) { return event.frame > program.last_acted_frame(); });
        events.insert(events.end(), own.begin(), own.end());
        std::sort(events.begin(), events.end());
        events.erase(std::unique(events.begin(), events.end()), events.end());
    };
}

}  // namespace animspec
