#include "motion/avoid/posed_limb.hpp"
#include "body/sinking.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace animspec {
namespace {

constexpr double kFleshStiffness = 2000;
/// Where a weapon and an arm cannot both be clear, the arm is.
constexpr double kGearStiffness = 100;
constexpr double kHoldStiffness = 3000;

Mat3 cross_matrix(const Vec3& v) {
    Mat3 matrix;
    matrix << 0, -v.z(), v.y(), v.z(), 0, -v.x(), -v.y(), v.x(), 0;
    return matrix;
}

/// The small turn that a small change to a rotation vector adds.
Mat3 turn_per_change(const Vec3& vector) {
    const Mat3 cross = cross_matrix(vector);
    return Mat3::Identity() + cross / 2 + cross * cross / 6;
}

Placement turned_about(const Vec3& pivot, const Quat& turn) {
    return {turn, pivot - turn * pivot};
}

int joints_that_move(Region region) {
    if (region == Region::UpperArm || region == Region::Thigh) return 1;
    return region == Region::Forearm || region == Region::Shin ? 2 : 3;
}

/// A forearm or hand should lie on the body, and keep a little off the face. Limbs press together, and an
/// upper arm into the chest.
double share_allowed(const Volume& mover, const Volume& solid) {
    if (solid.limb < 0 && (mover.region == Region::Hand || mover.region == Region::Forearm))
        return solid.region == Region::Head ? -0.2 : 0;
    const bool presses =
        is_of_a_leg(mover.region) || is_of_an_arm(solid.region) || mover.region == Region::UpperArm;
    return presses && solid.region != Region::Head ? 0.6 : 0.12;
}

/// How much a hinge may open and close. A bone that is posed aside from its plane would stick out sideways if
/// it opened all the way.
Interval bends_left(const TwoBones& bones) {
    constexpr double kTightestBend = radians(140);
    const double aside = std::abs(angle_between(bones.tip - bones.joint, bones.hinge) -
                                  angle_between(bones.joint - bones.root, bones.hinge));
    return {std::min(aside - bones.flexion(), 0.0), std::max(kTightestBend - bones.flexion(), 0.0)};
}

Avoider::RangeGauge range_gauge(const Body& body, BoneIndex bone) {
    const JointRange* joint = range_of(body, bone);
    if (joint == nullptr) return [](const Quat&) { return 0.0; };
    // A range reads only local rotations, so one view serves while its pose changes.
    const auto pose = std::make_shared<Pose>(body.standing.pose);
    return [&body, joint, pose, view = PoseView(body.skeleton(), *pose)](const Quat& rotation) {
        (*pose)[joint->bone].rotation = rotation;
        return beyond_range(body, *joint, view);
    };
}

double add_square(double residual, const Change& rate, double weight, Slope* slope) {
    if (slope != nullptr) {
        slope->gradient += weight * residual * rate;
        slope->curvature.noalias() += (weight * rate) * rate.transpose();
    }
    return weight * residual * residual;
}

}  // namespace

Avoider::Avoider(const Body& its_body, const Volumes& its_volumes, bool leg, int index)
    : body(its_body),
      volumes(its_volumes),
      limb(leg ? body.legs[index] : body.arms[index]),
      is_leg(leg),
      length(limb.reach({body.skeleton(), body.skeleton().rest_pose()})) {
    reluctance.tail<4>() << 0.7, 2, 2, 2;
    root_beyond_range = range_gauge(body, limb.upper);
    end_beyond_range = range_gauge(body, limb.end);
    for (const PartPair& pair : volumes.pairs) {
        const Volume& mover = volumes.parts[pair.mover];
        const Volume& solid = volumes.parts[pair.solid];
        if (is_of_a_leg(mover.region) != leg || mover.limb != index || (leg && !is_of_a_leg(solid.region)))
            continue;
        if (mover.region == Region::Held) reluctance.tail<3>().setConstant(0.7);
        obstacles.push_back(
            {&pair, joints_that_move(mover.region),
             pair.rest_depth + share_allowed(mover, solid) * visible_depth(body, volumes, pair)});
    }
}

void Avoider::keep_above(const Ground& floor) {
    ground = floor;
    for (int index = 0; index < std::ssize(volumes.parts); ++index) {
        const Volume& part = volumes.parts[index];
        if (part.limb >= 0 && body.skeleton().carries(limb.upper, part.bone))
            sinkers.push_back({index, joints_that_move(part.region), depth_of_lying(body, part) / 2});
    }
}

double Avoider::weight_of(const Volume& mover) const {
    return (mover.region == Region::Held ? kGearStiffness * gear_hardness : kFleshStiffness) /
           (length * length);
}

/// The limb after a change.
struct PosedLimb::Moved {
    std::array<Placement, 3> moves;  ///< Of what each joint carries, from the pose as it was.
    std::array<Vec3, 3> pivots;
    Eigen::Matrix<double, 3, 7> axes;  ///< What each number of the change turns about.

    /// How fast each number moves a point along a direction.
    Change rate(const Vec3& point, const Vec3& direction, int joints) const {
        Change result = Change::Zero();
        result.head<3>() = axes.leftCols<3>().transpose() * (point - pivots[0]).cross(direction);
        if (joints > 1) result[3] = axes.col(3).dot((point - pivots[1]).cross(direction));
        if (joints > 2)
            result.tail<3>() = axes.rightCols<3>().transpose() * (point - pivots[2]).cross(direction);
        return result;
    }
};

PosedLimb::PosedLimb(const Avoider& avoider, const PoseView& pose, double hold)
    : avoider_(&avoider),
      hold_(hold),
      holder_(pose.parent_world(avoider.limb.upper).rotation),
      parts_(avoider.volumes.parts.size()) {
    const Limb& limb = avoider.limb;
    bones_ = limb.lower != kNoBone
                 ? limb.in_world(pose)
                 : TwoBones{pose.position(limb.upper), limb.tip(pose), limb.tip(pose), Vec3::Zero()};
    const auto as_posed = [&pose](BoneIndex bone, const Avoider::RangeGauge& gauge) {
        return PosedJoint{pose.local(bone).rotation, gauge(pose.local(bone).rotation)};
    };
    upper_ = as_posed(limb.upper, avoider.root_beyond_range);
    if (limb.lower != kNoBone) bends_ = bends_left(bones_);
    if (limb.end != kNoBone) {
        end_ = pose.world(limb.end).rotation;
        wrist_ = as_posed(limb.end, avoider.end_beyond_range);
    }
    const auto place = [&](int index) {
        const Volume& part = avoider.volumes.parts[index];
        if (!parts_[index] && !is_hidden(part, pose)) parts_[index] = placement_of(pose, part.bone);
    };
    for (const Avoider::Sinker& sinker : avoider.sinkers) place(sinker.part);
    for (const Avoider::Obstacle& obstacle : avoider.obstacles) {
        place(obstacle.pair->mover);
        place(obstacle.pair->solid);
        const Volume& mover = avoider.volumes.parts[obstacle.pair->mover];
        if (!curled_hand_) curled_hand_ = curled_probes(mover, pose);
    }
}

[[gnu::flatten]] double PosedLimb::overlap_cost(const Avoider::Obstacle& obstacle, const Placement& placed,
                                                const Moved& moved, Slope* slope) const {
    const PartPair& pair = *obstacle.pair;
    const std::optional<Placement>& other = parts_[pair.solid];
    if (!other) return 0;
    const Volume& mover = avoider_->volumes.parts[pair.mover];
    const Hull& hull = avoider_->volumes.parts[pair.solid].hull;
    const Placement relative = other->inverse() * placed;
    if (hull.depth_in_box(relative * mover.hull.centre()) + mover.reach < obstacle.allowed) return 0;
    const double weight = avoider_->weight_of(mover);
    double cost = 0;
    const ProbeSet& probes = curled_hand_ && mover.region == Region::Hand ? *curled_hand_ : pair.probes;
    probes.sink_into(
        hull, relative.turn, relative.shift, obstacle.allowed, [&](const Vec3& point, double depth) {
            const Change rate =
                slope == nullptr
                    ? Change::Zero()
                    : moved.rate(*other * point, -(other->turn * hull.way_out(point)), obstacle.joints);
            cost += add_square(depth - obstacle.allowed, rate, weight, slope);
        });
    return cost;
}

double PosedLimb::sinking_cost(const Avoider::Sinker& sinker, const Moved& moved, Slope* slope) const {
    const std::optional<Placement>& placed = parts_[sinker.part];
    if (!placed) return 0;
    const Volume& part = avoider_->volumes.parts[sinker.part];
    const Underside under = underside_of(part, moved.moves[sinker.joints - 1] * *placed, avoider_->ground);
    if (under.depth <= sinker.allowed) return 0;
    return add_square(under.depth - sinker.allowed,
                      moved.rate(under.point, -CharacterSpace::up(), sinker.joints),
                      avoider_->weight_of(part), slope);
}

double PosedLimb::range_cost(const Change& change, Slope* slope) const {
    constexpr double kNudge = 1e-4;
    const auto cost_of = [&](int first, const auto& excess) {
        const Vec3 turn = change.segment<3>(first);
        const double now = excess(turn);
        if (now <= 0) return 0.0;
        Change rate = Change::Zero();
        for (int axis = 0; axis < 3 && slope != nullptr; ++axis)
            rate[first + axis] = (excess(turn + kNudge * Vec3::Unit(axis)) - now) / kNudge;
        return add_square(now, rate, kFleshStiffness, slope);
    };
    const double at_the_root = cost_of(0, [this](const Vec3& turn) {
        return avoider_->root_beyond_range(from_rotation_vector(turn) * upper_.rotation) -
               upper_.beyond_range;
    });
    if (change.tail<3>().isZero()) return at_the_root;
    return at_the_root + cost_of(4, [this](const Vec3& turn) {
               return avoider_->end_beyond_range(wrist_.rotation * from_rotation_vector(turn)) -
                      wrist_.beyond_range;
           });
}

/// A foot keeps its height and its tilt even in the air, or it might scrape the ground.
double PosedLimb::hold_cost(const Moved& moved, Slope* slope) const {
    constexpr double kTurnStiffness = 100;
    if (hold_ == 0 && !avoider_->is_leg) return 0;
    const Vec3 stray = moved.pivots[2] - bones_.tip;
    const Vec3 turn = rotation_vector(moved.moves[2].turn);
    const double weight = kHoldStiffness / (avoider_->length * avoider_->length);
    double cost = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double firmness = avoider_->is_leg && axis == 1 ? std::max(hold_, 0.02) : hold_;
        cost += add_square(stray[axis], moved.rate(moved.pivots[2], Vec3::Unit(axis), 2), firmness * weight,
                           slope);
        if (avoider_->limb.end != kNoBone)
            cost += add_square(turn[axis], moved.axes.row(axis),
                               (avoider_->is_leg ? 1 : hold_) * kTurnStiffness, slope);
    }
    return cost;
}

PosedLimb::Moved PosedLimb::moved_by(const Change& change) const {
    Moved moved;
    moved.moves[0] = turned_about(bones_.root, from_rotation_vector(holder_ * change.head<3>()));
    moved.moves[1] =
        moved.moves[0] * turned_about(bones_.joint, from_rotation_vector(change[3] * bones_.hinge));
    moved.moves[2] = moved.moves[1] * turned_about(bones_.tip, from_rotation_vector(end_ * change.tail<3>()));
    moved.pivots = {bones_.root, moved.moves[0] * bones_.joint, moved.moves[1] * bones_.tip};
    moved.axes << holder_ * turn_per_change(change.head<3>()), moved.moves[0].turn * bones_.hinge,
        (moved.moves[1].turn * end_) * turn_per_change(change.tail<3>());
    return moved;
}

bool PosedLimb::gear_shows(const Change& change) const {
    const Moved moved = moved_by(change);
    const Body& body = avoider_->body;
    const Volumes& volumes = avoider_->volumes;
    const auto shows = [&](int part, double cost, double depth) {
        return cost > avoider_->weight_of(volumes.parts[part]) * depth * depth;
    };
    const auto is_gear = [&](int part) { return volumes.parts[part].region == Region::Held && parts_[part]; };
    const auto overlaps = [&](const Avoider::Obstacle& obstacle) {
        const int part = obstacle.pair->mover;
        return is_gear(part) &&
               shows(part, overlap_cost(obstacle, moved.moves[2] * *parts_[part], moved, nullptr),
                     0.7 * visible_depth(body, volumes, *obstacle.pair));
    };
    const auto sinks = [&](const Avoider::Sinker& sinker) {
        return is_gear(sinker.part) &&
               shows(sinker.part, sinking_cost(sinker, moved, nullptr), sinker.allowed);
    };
    return std::ranges::any_of(avoider_->obstacles, overlaps) ||
           std::ranges::any_of(avoider_->sinkers, sinks);
}

double PosedLimb::cost(const Change& change, Slope* slope, double enough) const {
    const Moved moved = moved_by(change);
    double cost =
        change.cwiseAbs2().dot(avoider_->reluctance) + hold_cost(moved, slope) + range_cost(change, slope);
    if (slope != nullptr) {
        slope->gradient += change.cwiseProduct(avoider_->reluctance);
        slope->curvature.diagonal() += avoider_->reluctance;
    }
    const double overbend = change[3] - std::clamp(change[3], bends_.low, bends_.high);
    if (overbend != 0) cost += add_square(overbend, Change::Unit(3), kFleshStiffness, slope);
    for (const Avoider::Sinker& sinker : avoider_->sinkers) cost += sinking_cost(sinker, moved, slope);
    Placement placed;
    for (int mover = -1; const Avoider::Obstacle& obstacle : avoider_->obstacles) {
        const std::optional<Placement>& part = parts_[obstacle.pair->mover];
        if (!part || cost >= enough) continue;
        if (std::exchange(mover, obstacle.pair->mover) != obstacle.pair->mover)
            placed = moved.moves[obstacle.joints - 1] * *part;
        cost += overlap_cost(obstacle, placed, moved, slope);
    }
    return cost;
}

void PosedLimb::apply(const Change& change, PoseEditor& pose) const {
    const Limb& limb = avoider_->limb;
    if (limb.end != kNoBone) pose.turn(limb.end, from_rotation_vector(end_ * change.tail<3>()));
    // The cost only discourages a bend beyond the hinge's range, and a deep overlap outweighs that.
    if (limb.lower != kNoBone)
        pose.turn(limb.lower,
                  from_rotation_vector(std::clamp(change[3], bends_.low, bends_.high) * bones_.hinge));
    pose.turn(limb.upper, from_rotation_vector(holder_ * change.head<3>()));
    // The cost leaves a held end a little astray.
    const double exactness = smoothstep(2 * hold_ - 1);
    if (exactness == 0) return;
    reach_for(pose, limb, limb.tip(pose) + exactness * (bones_.tip - limb.tip(pose)));
    if (limb.end != kNoBone)
        pose.set_world_rotation(limb.end, slerp(pose.world(limb.end).rotation, end_, exactness));
}

}  // namespace animspec
