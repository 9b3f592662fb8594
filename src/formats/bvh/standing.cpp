// A bone's own axes mean nothing here. So two directions that joint positions show, such as its length and
// its hinge, are averaged over the take in the bone's own space, and then turned to where they lie in a T
// pose.
#include "formats/bvh/standing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "anim/kinematics.hpp"

namespace animspec::bvh {
namespace {

using Weights = std::vector<double>;
using Direction = std::function<Vec3(const WorldPose&)>;

Vec3 gravity_up(const WorldPose& /*world*/) {
    return Vec3::UnitY();
}

Vec3 axis_if_near(const Vec3& direction) {
    return angle_between(direction, nearest_axis(direction)) < radians(25) ? nearest_axis(direction)
                                                                           : direction;
}

/// 1 for the samples of least cost, and little for those that cost `width` more. A few glitches set no
/// standard.
Weights favouring_least(const Samples& samples, double width,
                        const std::function<double(const WorldPose&)>& cost) {
    Weights weights;
    for (const WorldPose& world : samples.world) weights.push_back(cost(world));
    Weights sorted = weights;
    std::sort(sorted.begin(), sorted.end());
    const double least = sorted[sorted.size() / 20];
    for (double& weight : weights) weight = std::exp(-std::pow(std::max(weight - least, 0.0) / width, 2));
    return weights;
}

class Stander {
public:
    Stander(const Capture& capture, const Figure& figure)
        : figure_(figure),
          skeleton_(capture.skeleton()),
          samples_(capture),
          evenly_(samples_.world.size(), 1),
          upright_(favouring_least(samples_, radians(10),
                                   [this](const WorldPose& world) { return slouch(world); })),
          pose_(usual_pose()),
          editor_(skeleton_, pose_) {}

    Pose stand() {
        square_torso();
        for (const FigureLimb& leg : figure_.legs) stand_leg(leg);
        for (std::size_t side = 0; side < figure_.arms.size(); ++side)
            spread_arm(figure_.arms[side], side == 0 ? 1 : -1);
        editor_.move(figure_.pelvis, -horizontal(editor_.position(figure_.pelvis)));
        return pose_;
    }

private:
    double slouch(const WorldPose& world) const {
        double angle = angle_between(figure_.trunk(world), Vec3::UnitY());
        for (const FigureLimb& leg : figure_.legs)
            angle += angle_between(leg.upper_line(world), -Vec3::UnitY()) / 4;
        return angle;
    }

    /// The mean of the upright samples. Collarbones, fingers and the like keep it.
    Pose usual_pose() const {
        Pose pose = samples_.local.front();
        for (BoneIndex bone = figure_.pelvis + 1; bone < skeleton_.subtree_end(figure_.pelvis); ++bone) {
            Eigen::Vector4d rotation = Eigen::Vector4d::Zero();
            Vec3 translation = Vec3::Zero();
            double total = 0;
            for (std::size_t i = 0; i < upright_.size(); ++i) {
                const Transform& local = samples_.local[i][bone];
                rotation += std::copysign(upright_[i], rotation.dot(local.rotation.coeffs())) *
                            local.rotation.coeffs();
                translation += upright_[i] * local.translation;
                total += upright_[i];
            }
            pose[bone] = {Quat(rotation).normalized(), translation / total, skeleton_[bone].rest.scale};
        }
        return pose;
    }

    Vec3 seen_from(BoneIndex bone, const Weights& weights, const Direction& direction) const {
        Vec3 sum = Vec3::Zero();
        for (std::size_t i = 0; i < weights.size(); ++i)
            sum += weights[i] * (samples_.world[i][bone].rotation.conjugate() * direction(samples_.world[i]));
        return direction_or(sum, Vec3::UnitX());
    }

    void orient(BoneIndex bone, const Vec3& own, const Vec3& own_side, const Vec3& wanted,
                const Vec3& wanted_side) {
        editor_.set_world_rotation(bone, turn_between(own, own_side, wanted, wanted_side));
    }

    /// A trunk that is built a little off the vertical stands upright, and one that is well off it leans.
    Vec3 trunk_up(const WorldPose& world) const {
        const Vec3 trunk = figure_.trunk(world);
        const double lean = smoothstep((angle_between(trunk, Vec3::UnitY()) - radians(8)) / radians(12));
        return lean * trunk + (1 - lean) * Vec3::UnitY();
    }

    /// People hold their heads level over a trunk that leans, unless it lies.
    Vec3 head_up(const WorldPose& world) const {
        const Vec3 trunk = figure_.trunk(world);
        return angle_between(trunk, Vec3::UnitY()) < radians(45) ? Vec3::UnitY() : trunk;
    }

    void square_torso() {
        const Direction hip_line = [this](const WorldPose& world) { return figure_.hip_line(world); };
        // Where the pelvis has an axis across the body, the bones above do too, and the head has one that is
        // up. Those are surer than how the bones are held.
        const Vec3 pelvis_left = seen_from(figure_.pelvis, evenly_, hip_line);
        const bool axes_are_square = angle_between(pelvis_left, nearest_axis(pelvis_left)) < radians(1);
        for (BoneIndex bone = figure_.pelvis; bone <= std::max(figure_.top, figure_.chest); ++bone) {
            if (!skeleton_.carries(bone, figure_.top) && !skeleton_.carries(bone, figure_.chest)) continue;
            const bool is_trunk = skeleton_.carries(bone, figure_.chest);
            const double height = bone == figure_.pelvis ? 0 : bone < figure_.chest && is_trunk ? 0.5 : 1;
            Vec3 left = seen_from(bone, evenly_, [&](const WorldPose& world) -> Vec3 {
                return (1 - height) * hip_line(world) + height * figure_.shoulder_line(world);
            });
            Vec3 up = seen_from(bone, upright_, [&](const WorldPose& world) {
                return is_trunk ? trunk_up(world) : head_up(world);
            });
            if (axes_are_square) left = axis_if_near(left);
            if (axes_are_square && bone == figure_.top && !is_trunk) up = axis_if_near(up);
            orient(bone, left, up, Vec3::UnitX(), Vec3::UnitY());
        }
    }

    void straighten(const FigureLimb& limb, const Direction& hinge, const Vec3& along,
                    const Vec3& wanted_hinge) {
        const Direction upper = [&](const WorldPose& world) { return limb.upper_line(world); };
        const Direction lower = [&](const WorldPose& world) { return limb.lower_line(world); };
        orient(limb.upper, seen_from(limb.upper, evenly_, upper), seen_from(limb.upper, evenly_, hinge),
               along, wanted_hinge);
        orient(limb.lower, seen_from(limb.lower, evenly_, lower), seen_from(limb.lower, evenly_, hinge),
               along, wanted_hinge);
    }

    /// A foot is flat when its ankle and toes are lowest together.
    void stand_leg(const FigureLimb& leg) {
        const Direction knee = [&](const WorldPose& world) { return figure_.hinge(world, leg); };
        straighten(leg, knee, -Vec3::UnitY(), Vec3::UnitX());
        if (leg.end == kNoBone) return;
        const BoneIndex front = leg.toe != kNoBone ? leg.toe : leg.end;
        const double length = figure_.leg_length(samples_.world.front());
        const Weights planted = favouring_least(samples_, 0.02 * length + 1e-12, [&](const WorldPose& world) {
            return world[leg.end].position.y() + world[front].position.y();
        });
        const Direction forward = [&](const WorldPose& world) {
            const Vec3 by_knee = knee(world).cross(Vec3::UnitY()).normalized();
            const Vec3 by_toes = horizontal(far_end(skeleton_, leg.end, world) - world[leg.end].position);
            return by_toes.norm() > 0.02 * length ? by_toes.normalized() : by_knee;
        };
        for (const BoneIndex bone : {leg.end, front})
            orient(bone, seen_from(bone, planted, gravity_up), seen_from(bone, planted, forward),
                   Vec3::UnitY(), Vec3::UnitZ());
    }

    /// `outward` is 1 on the left. The hand's usual twist counts as none, which leaves its palm down.
    void spread_arm(const FigureLimb& arm, double outward) {
        const Direction elbow = [&](const WorldPose& world) { return figure_.hinge(world, arm); };
        const Vec3 along = outward * Vec3::UnitX();
        const Vec3 hinge = -outward * Vec3::UnitY();
        straighten(arm, elbow, along, hinge);
        if (arm.end == kNoBone) return;
        const Direction hand = [&](const WorldPose& world) {
            return direction_or(far_end(skeleton_, arm.end, world) - arm.tip(world),
                                arm.lower_line(world).normalized());
        };
        orient(arm.end, seen_from(arm.end, evenly_, hand), seen_from(arm.end, evenly_, elbow), along, hinge);
    }

    const Figure& figure_;
    Skeleton skeleton_;
    Samples samples_;
    Weights evenly_;
    Weights upright_;
    Pose pose_;
    PoseEditor editor_;
};

}  // namespace

Pose standing_pose(const Capture& capture, const Figure& figure) {
    return Stander(capture, figure).stand();
}

}  // namespace animspec::bvh
