// Gives an arm that touches or holds something its elbow, and its wrist on the way there and back.
#include <algorithm>

#include "anim/world_turn.hpp"
#include "motion/ik/goal.hpp"
#include "motion/touch/arm.hpp"

namespace animspec {
namespace {

struct ArmSetting {
    double roll = 0;
    Vec3 wrist = Vec3::Zero();
};

class ArmEaser {
public:
    ArmEaser(const Program& program, const Chain& chain, std::vector<Goal>& goals, Clip& clip)
        : program_(program),
          body_(*program.body),
          chain_(chain),
          arm_(chain.limb),
          target_(*chain.target),
          goals_(goals),
          moments_(clip.moments()),
          pose_(program.skeleton(), clip) {}

    /// Between two holds it is the joints that blend. A hand that turned by the shortest way in the world
    /// could take its wrist anywhere.
    void ease() {
        std::vector<ArmSetting> held(moments_.size());
        for (std::size_t i = 0; i < moments_.size(); ++i) held[i] = setting_at(i);
        for (std::size_t i = 0; i < moments_.size(); ++i) {
            const Target::Span span = target_.span_at(moments_[i]);
            const int from = target_.hold_of_key[span.from];
            const int to = target_.hold_of_key[span.to];
            if (from == Target::kNoHold && to == Target::kNoHold) continue;
            pose_.go_to(moments_[i]);
            if (from == to) {
                roll_limb(pose_, arm_, held[i].roll);
                continue;
            }
            const ArmSetting start = at_key(span.from, false, held);
            const ArmSetting end = at_key(span.to, true, held);
            roll_limb(pose_, arm_, std::lerp(start.roll, end.roll, span.share));
            if (arm_.end == kNoBone) continue;
            goals_[i].end_weight = 1;
            goals_[i].end_turn = turn_for(start.wrist + span.share * (end.wrist - start.wrist));
        }
    }

private:
    ArmSetting setting_at(std::size_t index) {
        pose_.go_to(moments_[index]);
        const Target::Span span = target_.span_at(moments_[index]);
        const int from = target_.hold_of_key[span.from];
        const int to = target_.hold_of_key[span.to];
        const bool holds = (from != Target::kNoHold && (from == to || span.share <= 0)) ||
                           (to != Target::kNoHold && span.share >= 1);
        const Quat rotation = goals_[index].end_turn * program_.neutral().world[arm_.tip_bone].rotation;
        ArmSetting setting;
        if (holds && !chain_.pole) {
            setting.roll =
                ArmStrain(body_, arm_, pose_)
                    .easiest_roll(pose_, rotation * body_.rest.world[arm_.tip_bone].rotation.conjugate());
        }
        // To roll the forearm is to roll the hand back.
        const Vec3 line = direction_or(arm_.tip(pose_) - pose_.position(arm_.upper), Vec3::UnitY());
        setting.wrist = wrist_for(turn_about(line, -setting.roll) * rotation);
        return setting;
    }

    /// A key that does not turn the hand leaves it to its pose, as that is now.
    ArmSetting at_key(std::size_t key, bool arrives, const std::vector<ArmSetting>& held) const {
        const auto& keyed = target_.controls.keys()[key];
        if (keyed.value[Target::kRotationWeight] == 0)
            return {0, wrist_for(pose_.world(arm_.tip_bone).rotation)};
        const int lap = program_.last_frame;
        const bool wraps = program_.loop && (keyed.frame < 0 || keyed.frame > lap);
        const int frame = wraps ? (keyed.frame % lap + lap) % lap : std::clamp(keyed.frame, 0, lap);
        const auto first = std::ranges::lower_bound(moments_, frame, {}, &Moment::frame);
        return held[first - moments_.begin() + (first->before_snap && !arrives ? 1 : 0)];
    }

    Quat forearm_turn() const { return turn_since(body_.standing.world, pose_, arm_.lower); }

    Vec3 wrist_for(const Quat& hand_rotation) const {
        return wrist_angles(body_.standing.axes[arm_.tip_bone],
                            forearm_turn().conjugate() * hand_rotation *
                                body_.standing.world[arm_.tip_bone].rotation.conjugate());
    }

    /// From neutral.
    Quat turn_for(const Vec3& wrist) const {
        return forearm_turn() * wrist_bend(body_.standing.axes[arm_.end], wrist) *
               body_.standing.world[arm_.end].rotation *
               program_.neutral().world[arm_.end].rotation.conjugate();
    }

    const Program& program_;
    const Body& body_;
    const Chain& chain_;
    const Limb& arm_;
    const Target& target_;
    std::vector<Goal>& goals_;
    std::vector<Moment> moments_;
    PoseEditor pose_;
};

}  // namespace

void ease_arm(const Program& program, const Chain& chain, std::vector<Goal>& goals, Clip& clip) {
    ArmEaser(program, chain, goals, clip).ease();
}

}  // namespace animspec
