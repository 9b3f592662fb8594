#include <cmath>

#include "motion/layers/layers.hpp"

namespace animspec {
namespace {

constexpr double kRecoilAmplitude = 0.3;
/// A flinch peaks after this long, and is all but gone after seven times as long.
constexpr double kPeakSeconds = 0.08;

}  // namespace

void bind_recoil(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    Program& program = binder.program;
    const Body& body = binder.body;
    const PoseView neutral = program.neutral_view();
    const Vec3 push = layer.direction
                          ? direction_or(binder.world_vector(layer.direction->value), Vec3::Zero())
                          : Vec3(-body.space.forward);
    const std::optional<Vec3> tip = body.tip(target.bone);
    const Vec3 own_tip = tip ? body.skeleton().rest_world()[target.bone].point_to_local(*tip) : Vec3::Zero();
    const Vec3 along = direction_or(neutral.world(target.bone).linear * own_tip, CharacterSpace::up());
    // The far end gives way along the hit. A hit along the bone itself bends nothing.
    const Vec3 turn = neutral.parent_world(target.bone).rotation.conjugate() * along.cross(push) *
                      angular_amplitude(layer, kRecoilAmplitude);
    const Vec3 angles = angles_of(program.bases[target.bone].axes, from_rotation_vector(turn));
    const int lap = program.loop ? program.last_frame : 0;
    const auto add = [angles, lap, hit = layer.frame.value, peak_frames = kPeakSeconds * program.fps](
                         int frame, BoneNumbers& numbers) {
        const int since = lap > 0 ? ((frame - hit) % lap + lap) % lap : std::max(frame - hit, 0);
        numbers.angles += angles * (since / peak_frames * std::exp(1 - since / peak_frames));
    };
    program.waves.push_back({target.bone, add, layer.origin});
    program.named.add(target.bone, Channel::Rotation);
}

}  // namespace animspec
