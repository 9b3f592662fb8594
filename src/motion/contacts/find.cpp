#include "motion/contacts/find.hpp"

#include "base/text.hpp"
#include "motion/passes.hpp"
#include "motion/travel/loop.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

/// The way that the game must move a clip that walks in place.
Trajectory against_pace(const Ground& ground, const std::vector<Vec3>& pace) {
    Trajectory trajectory{{Place{}}};
    for (std::size_t frame = 1; frame < pace.size(); ++frame) {
        const Vec3 step = -pace[frame] - ground.gradient.dot(pace[frame]) * CharacterSpace::up();
        trajectory.places.push_back({trajectory.places.back().shift + step});
    }
    return trajectory;
}

/// A falling body's feet scrape along, which is no step and says nothing of the ground's pace.
void lift_limp_feet(int limp_after, FootTracks& tracks) {
    for (auto& soles : tracks.soles) {
        for (int i = 0; i < tracks.samples.size(); ++i) {
            if (tracks.samples.moments[i].frame > limp_after)
                soles[i] = soles[i].placed(Quat::Identity(), 10 * tracks.scale * CharacterSpace::up());
        }
    }
}

}  // namespace

const ContactRule& rule_for_style(const Value& style) {
    const Value* intent = style.find("intent");
    return intent != nullptr && intent->is_text() && to_lower(intent->text()) == "idle" ? kRoughContact
                                                                                        : kCapturedContact;
}

void find_contacts(const Body& body, const Ground& ground, const ContactRule& rule, Take& take,
                   std::optional<int> limp_after) {
    if (!take.trajectory.is_planned) take.trajectory = trace(body, take.clip);
    const Samples samples(take.clip, take.clip.loop);
    FootTracks tracks{samples, ground, body.scale(), sole_tracks(body, take.clip, samples.moments)};
    if (samples.cyclic && meets_itself(body, take.clip, take.trajectory)) tracks.lap = Place{};
    tracks.follow(body, take.trajectory);
    if (limp_after) lift_limp_feet(*limp_after, tracks);
    const bool by_height = rule.goes_by_height();
    Contacts found =
        detect_contacts(tracks, rule, by_height ? std::vector<Vec3>() : guess_pace(tracks, rule));
    if (by_height) found.pace = steady_pace(tracks, found.down);

    Contacts& contacts = take.contacts;
    for (const std::vector<bool>& down : found.down) contacts.down.push_back(samples.by_frame(down));
    if (contacts.landings.empty()) contacts.landings = std::move(found.landings);
    if (contacts.pace.empty()) contacts.pace = samples.by_frame(found.pace);
    if (!take.trajectory.travels() && !contacts.pace.empty())
        take.trajectory = against_pace(ground, contacts.pace);
}

Pass contacts_pass(Binder& binder) {
    Program& program = binder.program;
    program.places_feet = binder.spec.ik_hints.ground_contact();
    for (std::size_t leg = 0; leg < binder.body.legs.size(); ++leg)
        program.places_feet |= binder.places_foot(leg);
    return [rule = program.places_feet ? kExactContact : rule_for_style(binder.spec.style)](
               const Program& bound, Take& take) {
        find_contacts(*bound.body, bound.ground, rule, take, bound.limp_after);
    };
}

}  // namespace animspec
