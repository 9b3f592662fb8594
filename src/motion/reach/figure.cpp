// Reads a figure from a pose.
#include "motion/reach/figure.hpp"

#include <algorithm>
#include <limits>

#include "anim/world_turn.hpp"

namespace animspec::reach {
namespace {

Directions directions_after(const Body& body, const Quat& turn) {
    return {turn * body.space.right(), turn * body.space.forward, turn * CharacterSpace::up()};
}

/// Forward, to the left and to the right.
Vec3 trunk_angles(const Body& body, const Quat& from, const Quat& to) {
    const Vec3 turn = body.space.to_character(rotation_vector(from.conjugate() * to));
    return {-turn.x(), turn.z(), turn.y()};
}

void read_trunk(const Program& program, const PoseView& pose, Figure& figure) {
    const Body& body = figure.body;
    const Helpers& helpers = figure.helpers;
    const auto turn = [&](BoneIndex bone) { return turn_since(program.neutral().world, pose, bone); };
    const Quat pelvis = turn(helpers.trunk.front());
    const Quat chest = turn(helpers.trunk.back());
    figure.pelvis = directions_after(body, pelvis);
    figure.chest = directions_after(body, chest);
    const Vec3 right = direction_or(horizontal(figure.pelvis.right), body.space.right());
    figure.heading = {right, CharacterSpace::up().cross(right), CharacterSpace::up()};
    for (const BoneIndex bone : helpers.trunk) figure.trunk.push_back({pose.position(bone)});
    Vec3::Map(&figure.posed[kBend]) = trunk_angles(body, pelvis, chest);
    figure.head = figure.trunk.back().joint;
    if (helpers.head.empty()) return;
    const Vec3 head = trunk_angles(body, chest, turn(helpers.head.front()));
    figure.posed[kNod] = head[0];
    figure.posed[kLook] = head[1];
}

void read_limbs(const Program& program, const PoseView& pose, Figure& figure) {
    const Helpers& helpers = figure.helpers;
    for (std::size_t i = 0; i < std::min(figure.body.arms.size(), figure.arms.size()); ++i) {
        const BoneIndex upper = figure.body.arms[i].upper;
        figure.arms[i] = {helpers.level_of(pose.skeleton(), upper),
                          pose.position(helpers.shoulders[i] == kNoBone ? upper : helpers.shoulders[i]),
                          pose.position(upper), figure.body.arms[i].tip(pose)};
        Figure::Arm& arm = figure.arms[i];
        arm.outward = (arm.root - figure.trunk.back().joint).dot(figure.chest.right) < 0 ? -1 : 1;
        arm.idle = arm.level < 0 || program.named.has(upper, Channel::Rotation) ? 0 : 1;
    }
    if (!helpers.has_legs) return;
    for (const Leg& leg : figure.body.legs)
        figure.legs.push_back({leg.in_world(pose), pose.world(leg.end).rotation});
    const Vec3 between = (figure.legs[0].bones.root + figure.legs[1].bones.root) / 2;
    figure.trunk.front().joint = between;
    for (Figure::Leg& leg : figure.legs)
        leg.outward = (leg.bones.root - between).dot(figure.pelvis.right) < 0 ? -1 : 1;
}

double radius_of(const Volume& part) {
    return (part.hull.half_size()[1] + part.hull.half_size()[2]) / 2;
}

void read_flesh(const PoseView& pose, Figure& figure) {
    const std::vector<Volume>& parts = figure.body.volumes().parts;
    double whole = 0;
    for (const Volume& part : parts) whole += part.mass;
    for (const Volume& part : parts) {
        const double mass = whole > 0 ? part.mass / whole : 0;
        const Vec3 centre = placement_of(pose, part.bone) * part.hull.centre();
        if (is_of_a_leg(part.region) && !figure.legs.empty()) {
            Figure::Leg& leg = figure.legs[part.limb];
            if (part.region == Region::Thigh) leg.thigh_mass += mass;
            if (part.region != Region::Shin) continue;
            leg.shin_mass += mass;
            leg.radius = std::max(leg.radius, radius_of(part));
        } else if (const int level = figure.helpers.level_of(pose.skeleton(), part.bone); level >= 0) {
            figure.trunk[level].mass += mass;
            figure.trunk[level].moment += mass * centre;
        }
        if (part.region == Region::Forearm && part.limb < std::ssize(figure.arms))
            figure.arms[part.limb].radius = std::max(figure.arms[part.limb].radius, radius_of(part));
        if (part.bone == figure.helpers.trunk.front()) figure.seat_radius = part.hull.half_size()[2];
        if (part.region == Region::Head && radius_of(part) > figure.head_radius) {
            figure.head = centre;
            figure.head_radius = radius_of(part);
        }
    }
}

void read_support(const PoseView& pose, Figure& figure) {
    const Vec3 centre = centre_of_mass(figure.body.volumes(), pose);
    figure.support.fill({std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()});
    for (const Leg& leg : figure.body.legs) {
        for (const Vec3& point : sole_points(figure.body, leg, pose).points) {
            for (int axis = 0; axis < 2; ++axis) {
                const double at =
                    (point - centre).dot(axis == 0 ? figure.heading.right : figure.heading.forward);
                Interval& support = figure.support[axis];
                const double half = axis == 0 ? leg.sole.half_width : 0;
                support = {std::min(support.low, at - half), std::max(support.high, at + half)};
            }
        }
    }
}

/// The chain that takes a bone to a target, or null.
const Chain* chain_that_places(const Program& program, BoneIndex bone) {
    for (const Driver& driver : program.rigging.drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain != nullptr && chain->follows_target() && !chain->leg &&
            program.skeleton().carries(chain->limb.tip_bone, bone))
            return chain;
    }
    return nullptr;
}

/// A target on the other hand goes where that hand's own target does.
void add_carriers(const Program& program, const Target& target, const PoseView& pose, Moment moment,
                  double share, Figure::Hand& hand) {
    for (const Target::Path& path : target.paths) {
        if (path.anchor == kNoBone) continue;
        double own = share * (target.paths.size() == 1 ? 1 : path.share.at(moment)[0]);
        const Chain* other = chain_that_places(program, path.anchor);
        if (other != nullptr && !other->target->paths.empty()) {
            const double passed = own * other->target->controls.at(moment)[Target::kWeight];
            add_carriers(program, *other->target, pose, moment, passed, hand);
            own -= passed;
        }
        hand.carriers.push_back({path.anchor, own, path_point(program, target, path, pose, moment)});
    }
}

double length_of(const Chain& chain, const PoseView& pose) {
    if (chain.links.empty()) return chain.limb.reach(pose);
    double length = (chain.limb.tip(pose) - pose.position(chain.last_bone())).norm();
    for (std::size_t i = 1; i < chain.links.size(); ++i)
        length += (pose.position(chain.links[i].bone) - pose.position(chain.links[i - 1].bone)).norm();
    return length;
}

}  // namespace

int Helpers::level_of(const Skeleton& skeleton, BoneIndex bone) const {
    int level = static_cast<int>(trunk.size()) - 1;
    while (level >= 0 && !skeleton.carries(trunk[level], bone)) --level;
    return level;
}

Figure figure_of(const Program& program, const Helpers& helpers, const PoseView& pose, Moment moment,
                 const std::vector<Goal>& goals) {
    Figure figure{*program.body, helpers, program.ground};
    read_trunk(program, pose, figure);
    read_limbs(program, pose, figure);
    read_flesh(pose, figure);
    read_support(pose, figure);
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const auto& [chain, arm] = helpers.hands[i];
        // An arm that may stretch has done so by now, as far as it needs or can.
        Figure::Hand& hand =
            figure.hands.emplace_back(Figure::Hand{arm, goals[i].tip, length_of(*chain, pose)});
        hand.excess = goals[i].weight * ((hand.target - figure.arms[arm].root).norm() - hand.length);
        figure.arms[arm].idle *= 1 - goals[i].weight;
        hand.weight = goals[i].weight;
        add_carriers(program, *chain->target, pose, moment, 1, hand);
    }
    return figure;
}

}  // namespace animspec::reach
