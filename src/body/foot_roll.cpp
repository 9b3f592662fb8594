#include "body/foot_roll.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

constexpr double kMostBallRoll = radians(45);

void pivot_on(RolledFoot& foot, const Vec3& point, const Quat& turn, bool with_toes) {
    foot.ankle_shift = point + turn * (foot.ankle_shift - point);
    foot.foot_turn = turn * foot.foot_turn;
    if (with_toes) foot.toe_turn = turn * foot.toe_turn;
}

}  // namespace

FootPivots pivots_of(const Body& body, const Sole& sole, const Vec3& ankle, BoneIndex toe) {
    // The toes stay put only if the foot turns about their joint. A foot with none can only go up on its tip.
    const Vec3 ball = toe == kNoBone ? sole.toe_tip : body.skeleton().rest_position(toe);
    return {sole.heel - ankle, ball - ankle, sole.toe_tip - ankle, sole.half_width};
}

Vec3 pitch_axis_of(const FootPivots& pivots, const CharacterSpace& space) {
    return CharacterSpace::up().cross(direction_or(horizontal(pivots.toe_tip - pivots.heel), space.forward));
}

RolledFoot roll_foot(const FootPivots& pivots, const CharacterSpace& space, double roll, double bank) {
    const Vec3 left = pitch_axis_of(pivots, space);
    const Vec3 along = left.cross(CharacterSpace::up());
    RolledFoot foot;
    if (roll < 0) pivot_on(foot, pivots.heel, turn_about(left, roll), true);
    if (roll > 0) pivot_on(foot, pivots.ball, turn_about(left, std::min(roll, kMostBallRoll)), false);
    if (roll > kMostBallRoll) pivot_on(foot, pivots.toe_tip, turn_about(left, roll - kMostBallRoll), true);
    if (bank != 0)
        pivot_on(foot, pivots.heel + std::copysign(pivots.half_width, bank) * left, turn_about(-along, bank),
                 true);
    return foot;
}

}  // namespace animspec
