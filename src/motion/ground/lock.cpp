// Takes the skating out of steps: while a foot is down, it keeps its spot or, in a walk in place, the
// ground's pace.
#include <algorithm>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// In a walk that was written blind, a foot bears the body while it goes backward under it, even if the
/// other's toes hang lower.
constexpr ContactRule kPosedWalk{0.08, 0.08, 0, 1};
constexpr ContactRule kPosedStep{0.002, 0.002};

bool has_any(const std::vector<bool>& flags) {
    return std::find(flags.begin(), flags.end(), true) != flags.end();
}

/// A flat foot that twists does so on its ball.
Vec3 slip_to_remove(const FootTracks& tracks, std::size_t leg, int i, const Vec3& pace) {
    const std::optional<SolePoints> from = tracks.sole_before(leg, i);
    if (!from) return Vec3::Zero();
    const SolePoints& to = tracks.soles[leg][tracks.samples.wrap(i)];
    const auto is_on_ball = [&tracks](const SolePoints& sole) {
        const Vec3& ball = sole.points[1];
        return ball.y() - tracks.ground.height_at(ball) - tracks.ground.clearance(sole) <
               kPosedStep.near * tracks.scale;
    };
    const bool bears = is_on_ball(*from) && is_on_ball(to);
    return (bears ? horizontal(to.points[1] - from->points[1]) : tracks.ground.slip(*from, to, pace)) - pace;
}

/// What takes the slip out of each sample of a contact after the first. Nothing for a slide that is meant:
/// one that is too long, or that leads to or from a planted spot.
std::optional<std::vector<Vec3>> steps_against_slip(const Footing& footing, const FootTracks& tracks,
                                                    const Contacts& contacts, std::size_t leg,
                                                    const Run& touch, double longest_slide) {
    std::vector<Vec3> steps;
    Vec3 slid = Vec3::Zero();
    Eigen::AlignedBox3d extent(slid);
    const bool is_ring = tracks.samples.cyclic && touch.count == tracks.samples.size();
    for (int i = touch.first; i <= touch.last(); ++i) {
        if (footing.planted[leg][tracks.samples.wrap(i)]) return std::nullopt;
        if (i == touch.last() && !is_ring) break;
        const Vec3 pace = contacts.pace_at(tracks.samples.wrap(i + 1));
        slid += steps.emplace_back(-slip_to_remove(tracks, leg, i + 1, pace));
        extent.extend(slid);
    }
    if (extent.diagonal().norm() > longest_slide) return std::nullopt;
    return steps;
}

void lock_foot(const FootTracks& tracks, const Contacts& contacts, std::size_t leg, double longest_slide,
               Footing& footing) {
    const Samples& samples = tracks.samples;
    std::vector<OffsetRule> along(samples.size());
    std::vector<OffsetRule> up(samples.size());
    for (const Run& touch : samples.runs(contacts.down[leg])) {
        const auto steps = steps_against_slip(footing, tracks, contacts, leg, touch, longest_slide);
        for (int k = 0; k < touch.count; ++k) {
            const int i = samples.wrap(touch.first + k);
            up[i].value = -footing.clearance(leg, i) * CharacterSpace::up();
            // An offset shows in the foot, which counts double, and in the knee.
            along[i].pull = std::hypot(2, footing.survey.feet[leg][i].knee_gain);
            if (!steps) along[i].value = Vec3::Zero();
            if (steps && k < std::ssize(*steps)) along[samples.wrap(i + 1)].step = (*steps)[k];
        }
    }
    // No other offset is the same at both ends of a loop that turns.
    if (tracks.lap && tracks.lap->heading != 0) along[0].value = Vec3::Zero();
    const std::vector<Vec3> shifts = footing.offsets(std::move(along));
    const std::vector<Vec3> lifts = footing.offsets(std::move(up));
    for (int i = 0; i < samples.size(); ++i)
        footing.feet[leg][i].ankle +=
            shifts[i] + std::max(lifts[i].y(), -footing.clearance(leg, i)) * CharacterSpace::up();
}

double sole_travel(const Footing& footing, const Contacts& contacts, std::size_t leg, int to) {
    if (!footing.survey.exists(to - 1) || !footing.survey.exists(to)) return 0;
    const SolePoints before = footing.sole(leg, footing.survey.wrap(to) - 1)
                                  .placed(Quat::Identity(), contacts.pace_at(footing.survey.wrap(to)));
    const SolePoints after = footing.sole(leg, footing.survey.wrap(to));
    return std::max(horizontal(after.points.front() - before.points.front()).norm(),
                    horizontal(after.points.back() - before.points.back()).norm());
}

void lift_foot(const Contacts& contacts, const Run& swing, std::size_t leg, Lift lift, Footing& footing) {
    std::vector<double> travelled{sole_travel(footing, contacts, leg, swing.first)};
    for (int i = swing.first + 1; i <= swing.last() + 1; ++i)
        travelled.push_back(travelled.back() + sole_travel(footing, contacts, leg, i));
    for (int k = 0; k < swing.count; ++k) {
        const int i = footing.survey.wrap(swing.first + k);
        const double least = std::min(lift.highest * footing.body.scale(),
                                      lift.slope * std::min(travelled[k], travelled.back() - travelled[k]));
        footing.feet[leg][i].ankle.y() += std::max(least - footing.clearance(leg, i), 0.0);
    }
}

}  // namespace

Contacts detect_steps(const Footing& footing, const FootTracks& tracks) {
    const Survey& survey = footing.survey;
    const bool is_ever_planted = std::any_of(footing.planted.begin(), footing.planted.end(), has_any);
    std::vector<Vec3> pace = is_ever_planted ? std::vector<Vec3>() : guess_pace(tracks, kPosedWalk);
    const double travel = horizontal(survey.pelvis.back().offset - survey.pelvis.front().offset).norm();
    const bool walks = !pace.empty() || (!tracks.travel.empty() && travel > kShortestStep * tracks.scale);
    Contacts contacts = detect_contacts(tracks, walks ? kPosedWalk : kPosedStep, std::move(pace));
    for (std::size_t leg = 0; leg < contacts.down.size(); ++leg) {
        for (int i = 0; i < survey.size(); ++i)
            contacts.down[leg][i] =
                footing.planted[leg][i] || (contacts.down[leg][i] && footing.airborne[i] < 1);
    }
    return contacts;
}

void lock_feet(const FootTracks& tracks, const Contacts& contacts, double longest_slide, Footing& footing) {
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) {
        // Pinning has dealt with such a foot. One that is never down must still be kept out of the ground.
        const bool is_only_planted =
            contacts.down[leg] == footing.planted[leg] && has_any(contacts.down[leg]);
        if (!is_only_planted) lock_foot(tracks, contacts, leg, longest_slide, footing);
    }
}

void lift_swinging_feet(const Contacts& contacts, Lift lift, Footing& footing) {
    const FootFlags& bearing = contacts.down;
    for (std::size_t leg = 0; leg < bearing.size(); ++leg) {
        std::vector<bool> spare(footing.survey.size());
        for (int i = 0; i < footing.survey.size(); ++i) {
            const auto bears = [i](const std::vector<bool>& foot) { return foot[i]; };
            spare[i] = !bearing[leg][i] &&
                       (footing.airborne[i] > 0 || std::any_of(bearing.begin(), bearing.end(), bears));
        }
        for (const Run& swing : footing.survey.runs(spare)) lift_foot(contacts, swing, leg, lift, footing);
    }
}

}  // namespace animspec
