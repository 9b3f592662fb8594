#include "motion/ground/footing.hpp"

namespace animspec {

Footing::Footing(const Body& its_body, const Survey& its_survey, const Ground& terrain,
                 const Trajectory& its_trajectory)
    : body(its_body),
      survey(its_survey),
      ground(terrain),
      trajectory(its_trajectory),
      planted(body.legs.size(), std::vector<bool>(survey.size())),
      held(body.legs.size(), std::vector<double>(survey.size())),
      rise(survey.size()),
      airborne(survey.size()),
      flying(survey.size()) {
    for (const std::vector<FootSample>& samples : survey.feet)
        feet.emplace_back(samples.begin(), samples.end());
}

SolePoints Footing::sole(std::size_t leg, int i) const {
    const SolePoints points = sole_of(body, body.legs[leg], feet[leg][survey.wrap(i)]);
    if (survey.wrap(i) == i) return points;
    const Place away = i < 0 ? lap().inverse() : lap();
    return points.placed(away.turn(), away.shift);
}

double Footing::grounded(std::size_t leg, int i) const {
    constexpr double kFreeClearance = 0.1;
    return (1 - smoothstep(ground.clearance(sole(leg, i)) / (kFreeClearance * body.scale()))) *
           (1 - airborne[i]);
}

FootTracks Footing::tracks() const {
    FootTracks result{survey, {.gradient = ground.gradient}, body.scale(), SoleTracks(feet.size())};
    if (survey.cyclic) result.lap = Place{};
    result.follow(body, trajectory);
    const Quat tilt = ground.tilt();
    for (std::size_t leg = 0; leg < feet.size(); ++leg) {
        for (int i = 0; i < survey.size(); ++i) {
            const SolePoints level = sole(leg, i);
            const SolePoints tilted = level.placed(tilt, feet[leg][i].ankle - tilt * feet[leg][i].ankle);
            const double lift = clearance(level) - result.ground.clearance(tilted);
            result.soles[leg].push_back(tilted.placed(Quat::Identity(), lift * CharacterSpace::up()));
        }
    }
    return result;
}

Smoothness Footing::smoothness() const {
    constexpr double kSettleSeconds = 0.05;
    return {kSettleSeconds * survey.fps, survey.cyclic};
}

std::vector<Vec3> Footing::offsets(std::vector<OffsetRule> rules) const {
    for (int i = 0; i < survey.size(); ++i) {
        OffsetRule& after = rules[survey.wrap(i + 1)];
        if (survey.moments[i].before_snap && !(rules[i].value && after.value)) after.step = Vec3::Zero();
    }
    return least_offsets(rules, smoothness());
}

}  // namespace animspec
