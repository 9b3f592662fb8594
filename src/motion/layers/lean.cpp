#include <algorithm>
#include <cmath>

#include "motion/layers/layers.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

constexpr double kMostLean = 0.35;

/// Acceleration is averaged over this long each way, so that a step's jolt is no lean.
constexpr double kLeanSeconds = 0.25;

struct Lean {
    BoneIndex bone = kNoBone;
    LayerWindow window;
    double most = 0;
};

/// The level acceleration of whatever travels, at each frame. In a turn it points to the inside.
std::vector<Vec3> accelerations_of(const Program& program, const Clip& clip) {
    const BoneIndex traveller = program.body->centre();
    PoseView pose(program.skeleton(), clip);
    std::vector<Vec3> velocities;
    velocities.reserve(clip.last_frame());
    for (int frame = 1; frame <= clip.last_frame(); ++frame) {
        pose.go_to({frame - 1});
        const Vec3 from = pose.position(traveller);
        pose.go_to(clip.arrival(frame));
        velocities.emplace_back(horizontal(pose.position(traveller) - from) * clip.fps);
    }
    const int count = clip.last_frame();
    const auto velocity = [&](int i) {
        return velocities[clip.loop ? (i % count + count) % count : std::clamp(i, 0, count - 1)];
    };
    const int reach = std::clamp(static_cast<int>(kLeanSeconds * clip.fps), 1, 240);
    std::vector<Vec3> accelerations(clip.frame_count(), Vec3::Zero());
    for (int frame = 0; frame <= count; ++frame) {
        for (int i = 0; i < reach; ++i)
            accelerations[frame] +=
                (velocity(frame + i) - velocity(frame - 1 - i)) * (clip.fps / (reach * reach));
    }
    return accelerations;
}

void apply_leans(const Program& program, const std::vector<Lean>& leans, Clip& clip) {
    const std::vector<Vec3> accelerations = accelerations_of(program, clip);
    PoseEditor pose(program.skeleton(), clip);
    for (const Moment moment : clip.moments()) {
        pose.go_to(moment);
        const Vec3& acceleration = accelerations[moment.frame];
        const Vec3 axis = direction_or(CharacterSpace::up().cross(acceleration), Vec3::Zero());
        for (const Lean& lean : leans) {
            pose.turn(lean.bone,
                      from_rotation_vector(axis * lean.window.weight(moment.frame) *
                                           std::min(std::atan(acceleration.norm() / kGravity), lean.most)));
        }
    }
}

}  // namespace

Pass lean_pass(Binder& binder) {
    std::vector<Lean> leans;
    for_each_layer(binder, LayerType::Lean, [&](const LayerSpec& layer, const BoundBone& target) {
        leans.push_back(
            {target.bone, window_of(layer, binder.program), std::abs(angular_amplitude(layer, kMostLean))});
    });
    if (leans.empty()) return {};
    return [leans](const Program& program, Take& take) { apply_leans(program, leans, take.clip); };
}

}  // namespace animspec
