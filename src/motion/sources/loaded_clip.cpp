#include <algorithm>

#include "anim/resample.hpp"
#include "base/text.hpp"
#include "motion/sources/retarget.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

/// A clip whose body ends nearer than this to where it began stays in place. For hips at 0.95 m.
constexpr double kShortestTravel = 0.1;

/// Plays a clip on the rig that is being animated.
class ClipPlayer {
public:
    ClipPlayer(const Program& program, LoadedClip clip)
        : clip_(std::move(clip)),
          skeleton_((clip_.rig ? *clip_.rig : *program.rig).skeleton()),
          start_(clip_.animation->start_seconds()),
          fps_(program.fps),
          length_((clip_.animation->end_seconds() - start_) * fps_),
          carriers_(program.carriers) {
        // Key times are floats, so a whole number of frames comes back a little off.
        if (std::abs(length_ - std::round(length_)) < 1e-6 * (1 + length_)) length_ = std::round(length_);
        if (clip_.rig) retargeter_.emplace(*clip_.rig, upright_of(*clip_.rig), *program.rig);
        const Pose first = pose_at(0);
        const Pose last = pose_at(length_);
        for (std::size_t i = 0; i < carriers_.size(); ++i) {
            if (carriers_[i] == kNoBone) continue;
            const Vec3& metre_up = program.bases[carriers_[i]].up;
            const Vec3 lap = across(last[carriers_[i]].translation - first[carriers_[i]].translation,
                                    metre_up.normalized());
            if (lap.norm() > kShortestTravel * program.body_scale() * metre_up.norm())
                paces_[i] = lap / length_;
        }
    }

    double length() const { return length_; }
    bool fits_the_rig() const { return !retargeter_ || retargeter_->has_anything_in_common(); }
    bool travels() const { return !paces_[0].isZero(0) || !paces_[1].isZero(0); }

    SourceFrame frame_at(const Tick& tick) const {
        SourceFrame frame{pose_at(tick.time)};
        for (std::size_t i = 0; i < carriers_.size(); ++i) {
            if (carriers_[i] != kNoBone) frame.pose[carriers_[i]].translation -= paces_[i] * tick.time;
            frame.steps[i] = paces_[i] * tick.elapsed;
        }
        return frame;
    }

private:
    Upright upright_of(const Rig& rig) const {
        constexpr int kSamples = 64;
        if (!rests_in_mid_stride(rig)) return upright_at_rest(rig);
        std::vector<Pose> motion;
        motion.reserve(kSamples);
        for (int i = 0; i < kSamples; ++i)
            motion.push_back(
                sample(skeleton_, clip_.animation->tracks, start_ + length_ / fps_ * i / kSamples));
        return upright_from_motion(rig, motion);
    }

    Pose pose_at(double time) const {
        Pose pose = sample(skeleton_, clip_.animation->tracks, start_ + time / fps_);
        return retargeter_ ? retargeter_->apply(pose) : pose;
    }

    LoadedClip clip_;
    const Skeleton& skeleton_;
    double start_;
    double fps_;
    double length_;
    std::array<BoneIndex, 2> carriers_;
    std::array<Vec3, 2> paces_{Vec3::Zero(), Vec3::Zero()};
    std::optional<Retargeter> retargeter_;
};

}  // namespace

std::optional<Source> bind_loaded_clip(SourceBinder& sources, const SourceSpec& spec) {
    Binder& binder = sources.binder;
    if (!sources.loader)
        binder.diagnostics.add(Code::InvalidValue, spec.origin, "no other clip can be read here");
    const std::optional<LoadedClip> clip = sources.loader ? sources.loader(*spec.reference) : std::nullopt;
    if (!clip) return std::nullopt;
    const auto player = std::make_shared<const ClipPlayer>(binder.program, *clip);
    if (!player->fits_the_rig()) {
        binder.diagnostics.add(
            Code::InvalidValue, spec.origin,
            in_quotes(spec.reference->value) + " shares no role and no bone name with this rig",
            "`animspec inspect` shows the roles that are found in each file");
        return std::nullopt;
    }
    const auto play = [player](const std::vector<Tick>& ticks, bool repeats) {
        std::vector<SourceFrame> frames;
        frames.reserve(ticks.size());
        for (const Tick& tick : ticks)
            frames.push_back(player->frame_at(within(tick, player->length(), repeats)));
        return frames;
    };
    const bool jumps = !jump_frames(*clip->animation, frame_rate_of(*clip->animation)).empty();
    return Source{player->length(), loops(*clip->animation), jumps, player->travels(), clip->neutral, play};
}

}  // namespace animspec
