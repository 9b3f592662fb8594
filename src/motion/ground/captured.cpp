// A source has a stance and steps of its own. These mend only what capture and retargeting get wrong.
#include <algorithm>
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// From the ball of a foot to the tip of its toes, at rest.
Vec3 toes_of(const Leg& leg) {
    return leg.toe == kNoBone ? Vec3::Zero() : horizontal(leg.sole.toe_tip - leg.sole.ball);
}

/// What would lay a turned foot or toe flat, in its own space, so that it serves in a loop that turns.
Vec3 turn_to_level(const Quat& turn) {
    return rotation_vector(turn.conjugate() * turn_about(CharacterSpace::up(), heading_of(turn)));
}

/// A foot that rolls through a step lies flat where it pauses, whatever a capture's calibration says.
/// One that holds its tilt is meant to.
struct Miscalibration {
    Vec3 turn = Vec3::Zero();
    double certainty = 0;

    Miscalibration(const std::vector<Foot>& path, const Samples& samples, const Run& touch) {
        constexpr double kMostError = radians(12);
        // In a second. Slower than this, a foot has come to rest.
        constexpr double kRestingRoll = radians(10);
        const auto tilt_at = [&](int i) {
            return turn_to_level(path[samples.wrap(std::clamp(i, touch.first, touch.last()))].turn);
        };
        Eigen::AlignedBox3d sweep;
        double total = 1e-9;
        for (int i = touch.first; i <= touch.last(); ++i) {
            const Vec3 tilt = tilt_at(i);
            sweep.extend(tilt);
            // A runner never puts the heel down.
            if (tilt.norm() > kMostError) continue;
            const double roll =
                samples.fps * std::max((tilt_at(i + 1) - tilt).norm(), (tilt - tilt_at(i - 1)).norm());
            const double weight = 1 / (kRestingRoll * kRestingRoll + roll * roll);
            turn += weight * tilt;
            total += weight;
        }
        certainty = smoothstep(sweep.diagonal().norm() / (2 * kMostError));
        turn *= certainty / total;
    }
};

void flatten_foot(const std::vector<bool>& down, std::size_t index, Footing& footing) {
    const Leg& leg = footing.body.legs[index];
    std::vector<Foot>& path = footing.feet[index];
    std::vector<OffsetRule> turns(path.size());
    std::vector<OffsetRule> bends(path.size());
    for (const Run& touch : footing.survey.runs(down)) {
        const Miscalibration error(path, footing.survey, touch);
        for (int k = touch.first; k <= touch.last(); ++k) {
            const int i = footing.survey.wrap(k);
            const Quat turn = path[i].turn * from_rotation_vector(error.turn);
            const Quat toes = turn * path[i].bend;
            // The toes lie on the ground, unless the foot is on its heel.
            const double raised = std::max((turn * toes_of(leg).normalized()).y(), 0.0);
            turns[i].value = error.turn;
            bends[i].value =
                error.certainty * (turn_to_level(toes) -
                                   std::asin(raised) * CharacterSpace::up().cross(toes_of(leg)).normalized());
        }
    }
    const std::vector<Vec3> turned = footing.offsets(std::move(turns));
    const std::vector<Vec3> bent = footing.offsets(std::move(bends));
    for (std::size_t i = 0; i < path.size(); ++i) {
        path[i].turn *= from_rotation_vector(turned[i]);
        path[i].bend *= from_rotation_vector(bent[i]);
    }
}

void dip_toes(const Leg& leg, double angle, Foot& foot) {
    foot.bend *= turn_about(CharacterSpace::up().cross(toes_of(leg)).normalized(), angle);
}

}  // namespace

ToeDips level_toes(Footing& footing) {
    ToeDips dips(footing.feet.size());
    for (std::size_t index = 0; index < dips.size(); ++index) {
        const Leg& leg = footing.body.legs[index];
        if (toes_of(leg).isZero()) continue;
        for (Foot& foot : footing.feet[index]) {
            const Quat toes = foot.turn * foot.bend;
            const double dip =
                std::atan2(-(toes * toes_of(leg).normalized()).y(), (toes * CharacterSpace::up()).y());
            dip_toes(leg, -dips[index].emplace_back(std::max(dip, 0.0)), foot);
        }
    }
    return dips;
}

void restore_toes(const ToeDips& dips, double margin, Footing& footing) {
    for (std::size_t index = 0; index < dips.size(); ++index) {
        const Leg& leg = footing.body.legs[index];
        const double length = toes_of(leg).norm();
        std::vector<double> raises(dips[index].size());
        for (int i = 0; i < std::ssize(raises); ++i) {
            const Vec3 ball = footing.sole(index, i).points[1];
            const double speed =
                footing.survey.exists(i - 1) ? (ball - footing.sole(index, i - 1).points[1]).norm() : 0;
            const double room =
                ball.y() - footing.body.ground - std::min(margin * footing.body.scale(), speed);
            if (length * std::sin(dips[index][i]) > room)
                raises[i] = dips[index][i] - std::asin(std::clamp(room / length, 0.0, 1.0));
        }
        raises = least_offsets_above(raises, std::vector<double>(raises.size()), footing.smoothness());
        for (std::size_t i = 0; i < raises.size(); ++i)
            dip_toes(leg, std::max(dips[index][i] - raises[i], 0.0), footing.feet[index][i]);
    }
}

void undo_lean(const Clip& posed, const Clip& unposed, double jump_height, Footing& footing) {
    const Body& body = footing.body;
    PoseView pose(body.skeleton(), posed);
    std::vector<std::vector<Foot>> feet = footing.feet;
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        const WorldTransform& leant = pose.world(body.pelvis);
        const WorldTransform own =
            pose.parent_world(body.pelvis) * unposed.local(body.pelvis, footing.survey.moments[i]);
        const Quat back = own.rotation * leant.rotation.conjugate();
        const Vec3 lean = leant.position - own.position;
        if (horizontal(lean).norm() > kFurthestLean * body.scale() || lean.y() > jump_height ||
            angle_between(back, Quat::Identity()) > kFurthestTwist)
            return;
        for (std::size_t leg = 0; leg < feet.size(); ++leg) {
            Foot& foot = feet[leg][i];
            foot.ankle = own.position + back * (foot.ankle - leant.position);
            if (body.legs[leg].end != kNoBone) foot.turn = back * foot.turn;
        }
    }
    footing.feet = std::move(feet);
}

void level_floor(Footing& footing) {
    std::vector<double> lowest(footing.survey.size(), std::numeric_limits<double>::max());
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) {
        for (int i = 0; i < footing.survey.size(); ++i)
            lowest[i] = std::min(lowest[i], footing.clearance(leg, i));
    }
    // Toes dip through a floor now and then, and a run spends most of its time above it.
    const auto usual = lowest.begin() + std::ssize(lowest) / 4;
    std::nth_element(lowest.begin(), usual, lowest.end());
    const double deepest = *std::min_element(lowest.begin(), usual + 1);
    // Feet that are far under the ground were pushed there by a crouch, which they must not undo.
    const double slack = 2 * kCapturedContact.rise * footing.body.scale();
    const double floor = std::clamp(*usual, -slack, std::max(deepest, 0.0) + slack / 2);
    for (std::vector<Foot>& path : footing.feet) {
        for (Foot& foot : path) foot.ankle.y() -= floor;
    }
    footing.rise.assign(footing.rise.size(), -floor);
}

void flatten_feet(const FootFlags& down, Footing& footing) {
    for (std::size_t leg = 0; leg < down.size(); ++leg) {
        if (footing.body.legs[leg].end != kNoBone) flatten_foot(down[leg], leg, footing);
    }
}

}  // namespace animspec
