#include "formats/bvh/refit.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "anim/kinematics.hpp"

namespace animspec::bvh {
namespace {

/// A direction that a bone must follow, and one that settles its twist.
using Bearing = std::function<std::pair<Vec3, Vec3>(const WorldPose&)>;

/// Whether the limb swings by its position channels.
bool swings_without_turning(const FigureLimb& limb, const Samples& samples) {
    return std::any_of(samples.local.begin(), samples.local.end(), [&](const Pose& pose) {
        return angle_between(pose[limb.lower].translation, samples.local.front()[limb.lower].translation) >
               radians(15);
    });
}

/// Whether the joint bends about much the same axis of the upper bone throughout, or hardly at all. That must
/// be the `expected` one, if there is one.
bool bends_as_a_hinge(const FigureLimb& limb, const Samples& samples,
                      const std::optional<Vec3>& expected = {}) {
    Vec3 sum = Vec3::Zero();
    double total = 0;
    for (const WorldPose& world : samples.world) {
        const Vec3 bend = world[limb.upper].rotation.conjugate() * limb.bend(world);
        sum += bend.squaredNorm() * bend;
        total += bend.squaredNorm() * bend.norm();
    }
    if (total < 0.02 * static_cast<double>(samples.world.size())) return true;
    return (expected ? std::abs(sum.dot(*expected)) : sum.norm()) > 0.75 * total;
}

class Refitter {
public:
    Refitter(const Capture& capture, const Subject& subject)
        : figure_(subject.figure.value()),
          skeleton_(capture.skeleton()),
          reference_(subject.zero_pose_is_sound ? skeleton_.rest_world()
                                                : world_pose(skeleton_, capture.pose_at(0))),
          is_refitted_(skeleton_.size()) {
        const Samples samples(capture);
        for (const auto* pair : {&figure_.legs, &figure_.arms}) {
            for (const FigureLimb& limb : *pair)
                only_moves_ = only_moves_ || swings_without_turning(limb, samples);
        }
        if (only_moves_) add_torso();
        // Only a knee's axis is known from the zero pose. A tool that twists the legs at will twists the arms
        // too.
        bool twists_at_will = only_moves_;
        for (const FigureLimb& leg : figure_.legs) {
            std::optional<Vec3> knee;
            if (subject.zero_pose_is_sound) knee = figure_.hip_line(reference_);
            twists_at_will = twists_at_will || !bends_as_a_hinge(leg, samples, knee);
        }
        for (const FigureLimb& leg : figure_.legs) {
            if (twists_at_will) add_limb(leg, samples);
        }
        for (const FigureLimb& arm : figure_.arms) {
            if (twists_at_will || !bends_as_a_hinge(arm, samples)) add_limb(arm, samples);
        }
    }

    void apply(Capture& capture) const {
        if (bearings_.empty()) return;
        std::vector<Joint> joints = capture.joints;
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (is_refitted_[bone]) joints[bone].rotations.clear();
            if (is_replaced(bone)) joints[bone].translations.clear();
        }
        for (std::size_t frame = 0; frame < capture.frames; ++frame) {
            const Pose pose = refitted(capture.pose_at(frame));
            for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
                if (is_refitted_[bone]) joints[bone].rotations.push_back(pose[bone].rotation.cast<float>());
                if (is_replaced(bone))
                    joints[bone].translations.emplace_back(pose[bone].translation.cast<float>());
            }
        }
        capture.joints = std::move(joints);
    }

private:
    /// Whether its translation changes too.
    bool is_replaced(BoneIndex bone) const {
        return only_moves_ && is_refitted_[bone] && bone != figure_.pelvis;
    }

    void add(BoneIndex bone, Bearing bearing) {
        bearings_[bone] = std::move(bearing);
        std::fill(is_refitted_.begin() + bone, is_refitted_.begin() + skeleton_.subtree_end(bone), true);
    }

    void add_torso() {
        add(figure_.chest, [this](const WorldPose& world) {
            return std::pair(figure_.shoulder_line(world), figure_.trunk(world));
        });
        add(figure_.pelvis, [this](const WorldPose& world) {
            return std::pair(figure_.hip_line(world), figure_.trunk(world));
        });
    }

    void add_limb(const FigureLimb& limb, const Samples& samples) {
        add(limb.upper, [&](const WorldPose& world) {
            return std::pair(limb.upper_line(world), figure_.hinge(world, limb));
        });
        add(limb.lower, [&](const WorldPose& world) {
            return std::pair(limb.lower_line(world), figure_.hinge(world, limb));
        });
        if (only_moves_ || limb.end == kNoBone || !end_is_turned_rightly(limb, samples)) return;
        add(limb.end, [&](const WorldPose& world) {
            return std::pair<Vec3, Vec3>(world[limb.end].rotation * Vec3::UnitX(),
                                         world[limb.end].rotation * Vec3::UnitY());
        });
    }

    /// Whether a hand or foot, as the file has it, suits the refitted limb better than the file's own.
    bool end_is_turned_rightly(const FigureLimb& limb, const Samples& samples) const {
        double gain = 0;
        for (const WorldPose& world : samples.world) {
            const auto turn = [&](BoneIndex bone) {
                return world[bone].rotation * reference_[bone].rotation.conjugate();
            };
            gain += angle_between(turn(limb.end), turn(limb.lower)) -
                    angle_between(turn(limb.end), turn_of(bearings_.at(limb.lower), world));
        }
        return gain > 0;
    }

    Quat turn_of(const Bearing& bearing, const WorldPose& world) const {
        const auto [from, from_side] = bearing(reference_);
        const auto [to, to_side] = bearing(world);
        return turn_between(from, from_side, to, to_side);
    }

    Pose refitted(Pose pose) const {
        const WorldPose given = world_pose(skeleton_, pose);
        PoseEditor editor(skeleton_, pose);
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (is_replaced(bone)) editor.move(bone, given[bone].position - editor.position(bone));
            if (const auto bearing = bearings_.find(bone); bearing != bearings_.end()) {
                editor.set_world_rotation(bone, turn_of(bearing->second, given) * reference_[bone].rotation);
            } else if (is_refitted_[bone] && !(only_moves_ && skeleton_.children(bone).empty())) {
                const Vec3 own = reference_[bone].point_to_local(far_end(skeleton_, bone, reference_));
                const Vec3 wanted = far_end(skeleton_, bone, given) - given[bone].position;
                if (own.norm() > 1e-3 * figure_.leg_length(reference_))
                    editor.turn(bone, turn_between(editor.world(bone).linear * own, wanted));
            }
        }
        return pose;
    }

    const Figure& figure_;
    Skeleton skeleton_;
    WorldPose reference_;  ///< A pose whose rotations are taken to be right.
    bool only_moves_ = false;
    std::map<BoneIndex, Bearing> bearings_;
    std::vector<bool>
        is_refitted_;  ///< Those with a bearing, and those below them, which swing to their far ends.
};

}  // namespace

void refit_rotations(Capture& capture, const Subject& subject) {
    if (subject.figure) Refitter(capture, subject).apply(capture);
}

}  // namespace animspec::bvh
