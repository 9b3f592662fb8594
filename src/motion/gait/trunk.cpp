// What a gait does above the legs. Angles are degrees, and lengths are for hips at 0.95 m.
#include <algorithm>
#include <cmath>

#include "body/hand_shapes.hpp"
#include "motion/gait/gait.hpp"

namespace animspec {
namespace {

class GaitPoser {
public:
    GaitPoser(const Gait& gait, Clip& clip)
        : body_(gait.plan.body()), gait_(gait), editor_(body_.skeleton(), clip) {}

    void pose_at(int frame) {
        editor_.go_to({frame});
        beat_ = &gait_.plan.beat_at_frame(frame);
        const Vec3 stride = beat_->stride();
        ahead_ = direction_or(stride, Vec3::Zero()).dot(body_.space.forward);
        const double speed = beat_->velocity.norm() / gait_.plan.walker.unit_speed();
        effort_ = by_gait(std::min(stride.norm() / (1.55 * gait_.plan.walker.leg), 1.3),
                          std::clamp(std::sqrt(speed / 1.15), 0.0, 1.5));
        editor_.move(body_.pelvis, beat_->shift);
        if (gait_.plan.walker.is_biped()) move_hips();
        if (gait_.plan.walker.is_biped() && !body_.is_creature()) turn_spine();
        for (const Side side : {Side::Left, Side::Right}) swing_arm(side);
        pose_animal(gait_, editor_, frame);
    }

private:
    double by_gait(double walking, double running) const {
        return std::lerp(walking, running, running_share(beat_->mix));
    }
    double vigour() const { return effort_ * (1 + 0.35 * gait_.energy); }

    /// 1 as the left foot lands ahead, `lag` of a cycle ago.
    double left_leads(double lag = 0) const { return std::cos(2 * kPi * (beat_->phase - lag)) * ahead_; }

    /// 1 with all the weight on the left foot, and -1 on the right.
    double on_left(double beats = 1, double lag = 0) const {
        return std::cos(2 * kPi * beats * (beat_->phase - beat_->stance / 2 - lag));
    }

    /// Whatever the gait adds fades as it comes to stand.
    void turn(BoneIndex bone, const Vec3& angles_deg) {
        if (bone == kNoBone) return;
        const BoneIndex parent = body_.skeleton().parent(bone);
        const Quat inward =
            parent == kNoBone ? Quat::Identity() : body_.standing.world[parent].rotation.conjugate();
        editor_.set_local_rotation(
            bone, turn_of(inward * body_.standing.axes[bone], angles_deg * radians(beat_->activity)) *
                      editor_.local(bone).rotation);
    }

    double look_into_turn() const { return 25 * std::tanh(beat_->turn_rate / 2); }

    /// The hip of the leg that swings goes forward with it, and drops a little.
    void move_hips() {
        const double sway = by_gait(0.022 - 0.006 * effort_, 0.006) * (1 + 0.5 * gait_.weight);
        const Quat hips = turn_about(CharacterSpace::up(), beat_->hips_turn);
        editor_.move(body_.pelvis,
                     hips * body_.space.right() * (-sway * on_left() * beat_->activity * body_.scale()));
        turn(body_.pelvis,
             {by_gait(2, 9) * vigour() * ahead_, -by_gait(5, 6) * vigour() * left_leads(by_gait(0, -0.12)),
              (by_gait(3, 3.5) + gait_.weight) * on_left(1, by_gait(-0.12, 0))});
        const Vec3 lean = CharacterSpace::up().cross(beat_->lean) * beat_->activity;
        editor_.turn(body_.pelvis, from_rotation_vector(lean) * hips);
    }

    /// The chest turns against the hips, and the head holds its line.
    void turn_spine() {
        const double aside = degrees(beat_->hips_turn);
        const double twist = by_gait(11, 21) * vigour() * left_leads(by_gait(0.02, -0.08));
        const double stoop = by_gait(3, 7) * vigour() * ahead_ + 4 * gait_.weight +
                             by_gait(0.7, 1.5) * vigour() * on_left(2, by_gait(-0.2, 0.03));
        const Vec3 counter(stoop, twist - 0.7 * aside + 0.3 * look_into_turn(),
                           -(by_gait(3.6, 3.5) + gait_.weight) * on_left(1, by_gait(-0.12, 0)));
        const BoneIndex chest = body_.bone(Part::Chest);
        turn(body_.bone(Part::Spine), chest == kNoBone ? counter : Vec3(counter / 2));
        turn(chest, counter / 2);
        turn(body_.bone(Part::Head), {-stoop + by_gait(2, -3) * vigour() * ahead_,
                                      -0.62 * twist - 0.3 * aside + 0.7 * look_into_turn(), 0});
    }

    /// Each joint follows a little after the one above it.
    void swing_arm(Side side) {
        if (body_.usual_neutral() != NeutralKind::Standing && body_.is_creature()) return;
        const double sign = side == Side::Left ? -1 : 1;
        const double swing = sign * vigour() * left_leads(by_gait(0.01, -0.1));
        const double trailing = sign * vigour() * left_leads(by_gait(0.06, -0.07));
        const double outward = 4 * std::max(gait_.weight, 0.0) + by_gait(0, 9);
        turn(body_.bone(Part::UpperArm, side), {by_gait(18, 36) * swing - by_gait(4, 13),
                                                sign * by_gait(0, 12) * (1 + 0.5 * swing), sign * outward});
        turn(body_.bone(Part::LowerArm, side),
             {by_gait(24, 92) + 5 * gait_.energy + by_gait(13, 16) * trailing, 0, 0});
        turn(body_.bone(Part::Hand, side), {6 + 4 * sign * vigour() * left_leads(0.15), 0, 0});
    }

    const Body& body_;
    const Gait& gait_;

    PoseEditor editor_;
    const Beat* beat_ = nullptr;
    double ahead_ = 0;   ///< 1 going forward, and -1 backward.
    double effort_ = 0;  ///< 1 at the usual speed of its gait.
};

/// A runner's hands are loosely closed.
void close_hands(const FootstepPlan& plan, Clip& clip) {
    constexpr double kShareOfAFist = 0.6;
    if (!plan.walker.is_biped() || plan.request.type == GaitType::Walk) return;
    for (const Side side : {Side::Left, Side::Right}) {
        for (const auto& [bone, fist] : shaped_fingers(plan.body(), side, HandShape::Fist)) {
            for (int frame = 0; frame <= clip.last_frame(); ++frame) {
                const Beat& beat = plan.beat_at_frame(frame);
                clip.set_rotation(bone, {frame},
                                  slerp(plan.body().standing.pose[bone].rotation, fist,
                                        kShareOfAFist * beat.activity * running_share(beat.mix)));
            }
        }
    }
}

}  // namespace

void pose_trunk(const Gait& gait, Clip& clip) {
    clip = Clip(gait.plan.body().standing.pose, clip.last_frame(), clip.fps, clip.loop);
    GaitPoser poser(gait, clip);
    for (int frame = 0; frame <= clip.last_frame(); ++frame) poser.pose_at(frame);
    close_hands(gait.plan, clip);
}

}  // namespace animspec
