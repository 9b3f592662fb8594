#include <algorithm>
#include <cmath>

#include "motion/layers/layers.hpp"
#include "motion/stages.hpp"

namespace animspec {
namespace {

constexpr double kMostLean = 0.35;
constexpr double kGravity = 9.81;
/// Acceleration is averaged over this long each way, so that a step's jolt is no lean.
constexpr double kLeanSeconds = 0.25;

/// The level acceleration of whatever travels, at each frame. In a turn it points to the inside.
std::vector<Vec3> accelerations_of(const Program& program, const Clip& clip) {
    const BoneIndex traveller = program.body() != kNoBone ? program.body() : program.carriers[0];
    PoseView pose(program.skeleton(), clip.poses.front());
    std::vector<Vec3> velocities;
    velocities.reserve(clip.last_frame());
    for (int frame = 1; frame <= clip.last_frame(); ++frame) {
        pose.look_at(clip.poses[frame - 1]);
        const Vec3 from = pose.position(traveller);
        pose.look_at(clip.at({frame, clip.snaps_at(frame)}));
        velocities.emplace_back(horizontal(pose.position(traveller) - from) * clip.fps);
    }
    const int count = clip.last_frame();
    const auto velocity = [&](int i) {
        return velocities[clip.loop ? (i % count + count) % count : std::clamp(i, 0, count - 1)];
    };
    const int reach = std::clamp(static_cast<int>(kLeanSeconds * clip.fps), 1, 240);
    std::vector<Vec3> accelerations(clip.poses.size(), Vec3::Zero());
    for (int frame = 0; frame <= count; ++frame) {
        for (int i = 0; i < reach; ++i)
            accelerations[frame] +=
                (velocity(frame + i) - velocity(frame - 1 - i)) * (clip.fps / (reach * reach));
    }
    return accelerations;
}

}  // namespace

void bind_lean(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    binder.program.leans.push_back({.bone = target.bone,
                                    .weight = weight_of_layer(layer, binder.program),
                                    .most_lean = std::abs(angular_amplitude(layer, kMostLean))});
}

void apply_leans(const Program& program, Clip& clip) {
    if (program.leans.empty()) return;
    const std::vector<Vec3> accelerations = accelerations_of(program, clip);
    PoseEditor pose(program.skeleton(), clip.poses.front());
    for (const Moment moment : clip.moments()) {
        pose.edit(clip.at(moment));
        const Vec3& acceleration = accelerations[moment.frame];
        const Vec3 axis = direction_or(CharacterSpace::up().cross(acceleration), Vec3::Zero());
        for (const Follower& lean : program.leans) {
            pose.turn(lean.bone, from_rotation_vector(
                                     axis * lean.weight(moment.frame) *
                                     std::min(std::atan(acceleration.norm() / kGravity), lean.most_lean)));
        }
    }
}

}  // namespace animspec
