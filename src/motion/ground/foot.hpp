// Feet as places in the world, and the legs that are posed to reach them.
#pragma once

#include <vector>

#include "anim/place.hpp"
#include "body/ground.hpp"
#include "motion/contacts/samples.hpp"

namespace animspec {

/// A foot at one moment, in world space. Turns are from rest.
struct Foot {
    Vec3 ankle = Vec3::Zero();
    Quat turn = Quat::Identity();
    Quat bend = Quat::Identity();  ///< Of the toes, before the foot turns.
    double lifted = 0;             ///< 1 in the midst of a planned step, where the leg bears no weight.
};

/// For each leg, and each frame or sample.
using Feet = std::vector<std::vector<Foot>>;

inline Foot operator*(const Place& place, const Foot& foot) {
    return {place.apply(foot.ankle), place.turn() * foot.turn, foot.bend, foot.lifted};
}

Foot foot_in(const PoseView& pose, const Leg& leg);
SolePoints sole_of(const Body& body, const Leg& leg, const Foot& foot);

/// With `follows` at 1, the knee turns some way toward where the foot points.
void put_foot(PoseEditor& pose, const Leg& leg, const Foot& foot, double follows, bool keeps_bend = false);

/// How far a hip must drop to be `span` from its ankle.
double drop_for_span(const Vec3& hip, const Vec3& ankle, double span);

/// A stepping leg stays within this share of its length, or its knee would snap straight.
constexpr double kStraightestStep = 0.998;

/// For each sample, the least drop of the pelvis with which all the legs reach their feet. It changes so
/// slowly that the hips rise and fall as they did. A leg may stay as straight as it is posed, but for where
/// `stepping` is 1.
std::vector<double> drops_to_reach(const Body& body, const Clip& clip, const Samples& samples,
                                   const Feet& feet, const std::vector<double>& stepping);

}  // namespace animspec
