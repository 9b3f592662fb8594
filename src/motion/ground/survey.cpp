#include "motion/ground/survey.hpp"

#include "anim/world_turn.hpp"
#include "motion/stages.hpp"

namespace animspec {
namespace {

BodySample sample_body(const Program& program, const PoseView& pose) {
    const WorldPose& neutral = program.neutral().world;
    const BoneIndex body = program.body();
    const BoneIndex root = program.skeleton().parent(body);
    BodySample sample{pose.position(body) - neutral[body].position,
                      heading_of(turn_since(neutral, pose, body))};
    if (root != kNoBone) {
        sample.root.heading = heading_of(turn_since(neutral, pose, root));
        sample.root.shift = horizontal(pose.position(root) - sample.root.apply(neutral[root].position));
    }
    return sample;
}

FootSample sample_foot(const Program& program, const PoseView& pose, std::size_t leg_index) {
    const Leg& leg = program.rig->legs[leg_index];
    const WorldPose& rest = program.skeleton().rest_world();
    FootSample sample{program.legs[leg_index].tip(pose), turn_from_rest(pose, leg.foot)};
    const Quat level = sample.turn.conjugate();
    sample.sole =
        sole_points(*program.rig, leg, program.legs[leg_index], pose).placed(level, -(level * sample.ankle));
    const BoneIndex holder = program.skeleton().parent(leg.upper);
    const Quat unturn = turn_from_rest(pose, holder).conjugate();
    sample.own_offset = rest[holder].position + unturn * (sample.ankle - pose.position(holder)) - leg.ankle;
    sample.own_turn = leg.foot == kNoBone ? Quat::Identity() : unturn * sample.turn;
    return sample;
}

}  // namespace

std::vector<Run> Survey::runs(const std::vector<bool>& flags, bool wanted) const {
    std::vector<Run> found;
    for (int i = 0; i < size(); ++i) {
        if (flags[i] != wanted) continue;
        if (found.empty() || found.back().last() != i - 1) found.push_back({i, 0});
        ++found.back().count;
    }
    if (cyclic && found.size() > 1 && found.front().first == 0 && found.back().last() == size() - 1) {
        found.back().count += found.front().count;
        found.erase(found.begin());
    }
    return found;
}

void Survey::fill(std::vector<bool>& flags, const Run& run, bool value) const {
    for (int i = run.first; i <= run.last(); ++i) flags[wrap(i)] = value;
}

Survey survey_feet(const Program& program, const Clip& clip) {
    Survey survey{clip.moments(), clip.loop && same_pose(clip.poses.front(), clip.poses.back()),
                  clip.last_frame(), clip.fps};
    if (survey.cyclic) survey.moments.pop_back();
    survey.feet.resize(program.legs.size());
    PoseView pose(program.skeleton(), clip.poses.front());
    for (const Moment moment : survey.moments) {
        pose.look_at(clip.at(moment));
        survey.body.push_back(sample_body(program, pose));
        for (std::size_t i = 0; i < program.legs.size(); ++i)
            survey.feet[i].push_back(sample_foot(program, pose, i));
    }
    return survey;
}

}  // namespace animspec
