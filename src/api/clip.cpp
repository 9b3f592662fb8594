#include <cmath>

#include "anim/kinematics.hpp"
#include "anim/resample.hpp"
#include "api/internal.hpp"
#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec::detail {

ClipState::ClipState(Skeleton rig, Morphs morphs_of_rig, Animation keys)
    : skeleton(std::move(rig)),
      face(std::move(morphs_of_rig)),
      animation(std::move(keys)),
      duration(animation.end_seconds()),
      loop(loops(animation)) {
    bones.reserve(skeleton.size());
    for (const Bone& bone : skeleton.bones()) bones.push_back({bone.name, bone.parent, bone.node});
    for (const Morph& morph : face) {
        if (morph.is_expression()) break;
        const bool is_first = morphs.empty() || morphs.back().bone != morph.holder;
        morphs.push_back({morph.name, morph.holder, is_first ? 0 : morphs.back().target + 1, morph.rest});
    }
}

}  // namespace animspec::detail

namespace animspec::api {
namespace {

/// The very end of a loop stays its end: a clip that travels is elsewhere by then.
double time_in_clip(const detail::ClipState& clip, double seconds) {
    if (!std::isfinite(seconds)) refuse("the time is not a finite number");
    if (!clip.loop || clip.duration == 0 || seconds == clip.duration) return seconds;
    const double rest = std::fmod(seconds, clip.duration);
    return rest < 0 ? rest + clip.duration : rest;
}

std::array<double, 16> matrix_of(const animspec::WorldTransform& world) {
    std::array<double, 16> matrix{};
    Eigen::Map<Eigen::Matrix4d>(matrix.data()) << world.linear, world.position, 0, 0, 0, 1;
    return matrix;
}

BonePose bone_pose(const Transform& local, const animspec::WorldTransform& world) {
    return {{as_array(local.translation), as_array(local.rotation), as_array(local.scale)},
            {as_array(world.position), as_array(world.rotation), matrix_of(world)}};
}

}  // namespace

Clip::Clip(std::shared_ptr<const detail::ClipState> state) : state_(std::move(state)) {}

const std::string& Clip::name() const noexcept {
    return state_->animation.name;
}

double Clip::duration() const noexcept {
    return state_->duration;
}

bool Clip::loops() const noexcept {
    return state_->loop;
}

const std::vector<Bone>& Clip::bones() const noexcept {
    return state_->bones;
}

int Clip::find_bone(std::string_view name) const {
    const auto found = std::ranges::find(bones(), name, &Bone::name);
    if (found != bones().end()) return static_cast<int>(found - bones().begin());
    const auto names = collect<std::string>(bones(), &Bone::name);
    refuse("there is no bone " + in_quotes(name), suggest(name, names, "the bones"), Code::UnknownBone);
}

std::vector<BonePose> Clip::sample(double seconds) const {
    const StandardSettings settings;
    const detail::ClipState& clip = *state_;
    const Pose local = animspec::sample(clip.skeleton, clip.animation.tracks, time_in_clip(clip, seconds));
    const WorldPose world = world_pose(clip.skeleton, local);
    std::vector<BonePose> poses;
    poses.reserve(local.size());
    for (std::size_t bone = 0; bone < local.size(); ++bone)
        poses.push_back(bone_pose(local[bone], world[bone]));
    return poses;
}

const std::vector<Morph>& Clip::morphs() const noexcept {
    return state_->morphs;
}

std::vector<double> Clip::sample_morphs(double seconds) const {
    const StandardSettings settings;
    const double time = time_in_clip(*state_, seconds);
    std::vector<double> weights = collect<double>(morphs(), &Morph::default_weight);
    for (const MorphTrack& track : state_->animation.morphs) weights[track.morph] = track.at(time);
    return weights;
}

}  // namespace animspec::api
