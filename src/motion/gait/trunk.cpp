// What a gait does above the legs. Angles are degrees, and lengths are for hips at 0.95 m.
#include <cmath>

#include "motion/passes.hpp"

namespace animspec {
namespace {

class GaitPoser {
public:
    GaitPoser(const Program& program, const Gait& gait, Clip& clip)
        : program_(program), body_(*program.body), gait_(gait), editor_(body_.skeleton(), clip) {}

    void pose_at(Moment moment, double phase) {
        editor_.go_to(moment);
        phase_ = phase;
        move_hips();
        if (body_.legs.size() > 2) return;
        turn_spine();
        for (const Side side : {Side::Left, Side::Right}) swing_arm(side);
    }

private:
    double ahead() const { return gait_.direction.dot(body_.space.forward); }
    double vigour() const { return gait_.effort * (1 + 0.35 * gait_.energy); }

    /// 1 as the left foot reaches ahead, `lag` of a cycle ago.
    double left_leads(double lag = 0) const { return std::cos(2 * kPi * (phase_ - lag)) * ahead(); }

    /// 1 with all the weight on the left foot, and -1 on the right.
    double on_left(double beats = 1) const { return std::cos(2 * kPi * beats * (phase_ - gait_.stance / 2)); }

    void turn(BoneIndex bone, const Vec3& angles_deg) {
        if (bone == kNoBone) return;
        const BoneIndex parent = body_.skeleton().parent(bone);
        const Quat inward =
            parent == kNoBone ? Quat::Identity() : body_.standing.world[parent].rotation.conjugate();
        editor_.set_local_rotation(bone,
                                   turn_of(inward * body_.standing.axes[bone], angles_deg * radians(1)) *
                                       editor_.local(bone).rotation);
    }

    /// A walker vaults over the planted leg, and a runner sinks into it.
    void move_hips() {
        const BoneIndex pelvis = program_.body->pelvis;
        const bool is_biped = body_.legs.size() == 2;
        const bool bounds = gait_.runs && std::abs(gait_.feet[1].landing - gait_.feet[0].landing) < 0.4;
        const double bob = (gait_.runs ? -0.035 : 0.035 * gait_.effort) * gait_.effort *
                           (1 + 0.2 * gait_.weight + 0.2 * gait_.energy) * (is_biped ? 1 : 0.5);
        const double sink = (gait_.runs ? 0.05 : 0) + 0.025 * std::max(gait_.weight, 0.0);
        const double sway = is_biped ? (gait_.runs ? 0.008 : 0.02) * (1 + 0.5 * gait_.weight) : 0;
        const Vec3 offset =
            body_.space.to_world({-sway * on_left(), 0, bob * on_left(bounds ? 1 : 2) - sink}) *
            body_.scale();
        editor_.move(pelvis, offset + (program_.ground.level - body_.ground) * CharacterSpace::up());
        if (is_biped) {
            turn(pelvis, {(gait_.runs ? 9 : 1) * vigour() * ahead(), -7 * vigour() * left_leads(),
                          (3 + gait_.weight) * on_left()});
            return;
        }
        const double rock = bounds ? radians(6) * gait_.effort * std::sin(2 * kPi * phase_) : 0;
        editor_.turn(pelvis, program_.ground.tilt() * turn_about(body_.space.right(), rock));
        turn(body_.bone(Part::Head), {3 * vigour() * on_left(2), 0, 0});
    }

    /// The chest turns against the hips, and the head holds its line.
    void turn_spine() {
        const Vec3 counter((gait_.runs ? 6 : 3) * vigour() * ahead() + 4 * gait_.weight,
                           15 * vigour() * left_leads(0.02), -(3 + gait_.weight) * on_left());
        const BoneIndex chest = body_.bone(Part::Chest);
        turn(body_.bone(Part::Spine), chest == kNoBone ? counter : Vec3(counter / 2));
        turn(chest, counter / 2);
        turn(body_.bone(Part::Head),
             {-counter.x() - (gait_.runs ? 5 : 0) * vigour() * ahead(), -8 * vigour() * left_leads(0.03), 0});
    }

    /// Each joint follows a little after the one above it.
    void swing_arm(Side side) {
        const double sign = side == Side::Left ? -1 : 1;
        const double reach = (gait_.runs ? 50 : 26) * vigour();
        turn(body_.bone(Part::UpperArm, side),
             {sign * reach * left_leads(gait_.runs ? -0.08 : 0.02) - (gait_.runs ? 12 : 4), 0,
              sign * 4 * std::max(gait_.weight, 0.0)});
        turn(body_.bone(Part::LowerArm, side),
             {(gait_.runs ? 80 : 22) + 5 * gait_.energy + 12 * vigour() * sign * left_leads(0.08), 0, 0});
        turn(body_.bone(Part::Hand, side), {8, 0, 0});
    }

    const Program& program_;
    const Body& body_;
    const Gait& gait_;
    PoseEditor editor_;
    double phase_ = 0;
};

void apply_gait_to_trunk(const Program& program, const Gait& gait, Clip& clip) {
    clip = Clip(program.body->standing.pose, clip.last_frame(), clip.fps, clip.loop);
    GaitPoser poser(program, gait, clip);
    for (const Moment moment : clip.moments())
        poser.pose_at(moment, static_cast<double>(moment.frame) / clip.last_frame());
}

}  // namespace

Pass gait_trunk_pass(Binder& binder) {
    if (!binder.gait) return {};
    return [gait = *binder.gait](const Program& program, Take& take) {
        apply_gait_to_trunk(program, gait, take.clip);
    };
}

}  // namespace animspec
