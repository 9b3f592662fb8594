// What an animal's gait does above the legs. Its first hind foot lands as a cycle starts. Angles are degrees.
#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "motion/gait/bending.hpp"
#include "motion/gait/gait.hpp"

namespace animspec {
namespace {

class AnimalPoser {
public:
    AnimalPoser(const Gait& gait, PoseEditor& pose, int frame)
        : gait_(gait),
          walker_(gait.plan.walker),
          body_(gait.plan.body()),
          pose_(pose),
          beat_(gait.plan.beat_at_frame(frame)),
          heading_(gait.plan.course.at_frame(frame).turn()),
          running_(running_share(beat_.mix)),
          galloping_(body_.legs.size() == 4 ? galloping_share(beat_.mix) : 0),
          vigour_(std::min(beat_.stride().norm() / (std::lerp(1.4, 2.6, galloping_) * walker_.leg), 1.15) *
                  (1 + 0.3 * gait.energy)) {}

    void pose() {
        if (!walker_.is_biped()) move_back();
        if (body_.is_creature()) carry_head();
        for (const Appendage& tail : body_.tails) trail(tail);
        for (const Appendage& wing : body_.wings) {
            if (body_.is_creature()) fold(wing);
            jog(wing);
        }
    }

private:
    /// 1 at `peak`, a share of the cycle.
    double wave(double beats, double peak) const { return std::cos(2 * kPi * beats * (beat_.phase - peak)); }

    /// Nose down, to the left, and left side up.
    Vec3 turn(double pitch, double yaw, double roll) const {
        return radians(beat_.activity) *
               (-pitch * body_.space.right() + yaw * CharacterSpace::up() + roll * body_.space.forward);
    }

    /// How far a body of this length bends to the left to lie along its course.
    double bend_into_turn(double length) const {
        const double speed = std::max(beat_.velocity.norm(), 0.5 * walker_.unit_speed());
        return 30 * std::tanh(degrees(beat_.turn_rate * length / speed) / 30);
    }

    /// The back rounds as the hind legs come under it, and stretches as they have pushed off.
    double rounding() const { return 26 * galloping_ * vigour_ * (0.25 + wave(1, -0.04)); }

    /// The forehand is high while the hind legs bear it, and low on the forelegs.
    double rocking() const { return -5 * galloping_ * vigour_ * wave(1, 0.16); }

    /// A hip goes forward with its leg. A sprawling animal gets much of its stride so.
    double swagger() const {
        if (body_.legs.size() != 4) return -1.5 * vigour_ * wave(1, 0);
        return -(body_.legs.back().sprawls ? 12 : std::lerp(3.5, 1.5, running_)) * (1 - galloping_) *
               vigour_ * wave(1, 0);
    }

    /// The hips take half of a bend the other way, so that the shoulders stay where they were.
    void move_back() {
        const bool can_bend =
            !body_.spine.empty() && body_.skeleton().carries(body_.spine.front(), body_.legs.front().upper);
        const double length = (body_.legs.front().ankle - body_.legs.back().ankle).norm();
        const double pitch = can_bend ? rounding() : 0;
        const double yaw = can_bend ? bend_into_turn(length) - 2 * swagger() : 0;
        const double roll =
            2.5 * (1 - running_) * vigour_ * (1 + 0.4 * gait_.weight) * wave(1, beat_.stance / 2);
        add_turn(
            body_, pose_, body_.pelvis,
            turn(rocking() - share_of_hips() * pitch, can_bend ? -share_of_hips() * yaw : swagger(), roll));
        if (can_bend) share_turn(body_, pose_, body_.spine, turn(pitch, yaw, -roll));
        const Vec3 lean = 0.5 * beat_.activity * beat_.lean.dot(body_.space.right()) *
                          CharacterSpace::up().cross(body_.space.right());
        pose_.turn(body_.pelvis,
                   heading_.conjugate() * gait_.ramp().tilt() * heading_ * from_rotation_vector(lean));
        forehand_ = {rocking() + (1 - share_of_hips()) * pitch,
                     can_bend ? -2 * (1 - share_of_hips()) * swagger() : 0, 0};
    }

    /// How much of a bend that the spine shares out would lie between the hips and the shoulders' line from
    /// them.
    double share_of_hips() const {
        if (body_.spine.empty()) return 0;
        const Skeleton& skeleton = body_.skeleton();
        const auto behind_shoulders = [&](BoneIndex bone) {
            return (skeleton.rest_position(body_.legs.front().upper) - skeleton.rest_position(bone))
                .dot(body_.space.forward);
        };
        double sum = 0;
        for (const BoneIndex bone : body_.spine) sum += std::max(behind_shoulders(bone), 0.0);
        return std::min(
            sum / static_cast<double>(body_.spine.size()) / std::max(behind_shoulders(body_.pelvis), 1e-9),
            1.0);
    }

    /// The head dips as each foreleg takes the weight, or once in a gallop's stride. It reaches out with
    /// speed.
    void carry_head() {
        const double on_fore = walker_.landing(beat_.mix, 0) + beat_.stance / 2;
        const double nod = vigour_ * (body_.legs.size() > 4 ? 0.3 : 1) *
                           std::lerp(std::lerp(4.5, 2, running_) * wave(2, on_fore),
                                     7 * wave(1, on_fore + 0.08), galloping_);
        const double reach =
            vigour_ * (4 + 12 * galloping_) * (body_.neck.empty() ? 0 : 1) + 4 * gait_.weight;
        const double look = 25 * std::tanh(beat_.turn_rate / 2);
        const Vec3 neck(nod + reach - 0.8 * forehand_.x(), 0.6 * look - forehand_.y(), 0);
        const Vec3 head = body_.neck.empty() ? Vec3(nod / 2 - forehand_.x() / 2, look - forehand_.y(), 0)
                                             : Vec3(-0.5 * nod - reach, 0.4 * look, 0);
        share_turn(body_, pose_, body_.neck, turn(neck.x(), neck.y(), 0));
        add_turn(body_, pose_, body_.bone(Part::Head), turn(head.x(), head.y(), 0));
    }

    /// A tail that is modelled straight out hangs in life: a hoofed animal's, which is mostly hair, most of
    /// all.
    double sag_of(double droop) const {
        if (body_.legs.size() != 4) return 0;
        const bool is_hoofed = body_.legs.back().toe == kNoBone && !body_.legs.back().folds.empty();
        return (is_hoofed ? 62 : 24) * (1 - smoothstep((std::abs(droop) - 5) / 10));
    }

    /// It swings a little after the hips, more toward its tip, and streams out with speed. A long one swings
    /// less far.
    void trail(const Appendage& tail) const {
        const Vec3 line = line_of(body_, tail);
        const double looseness = vigour_ * std::min(1.2 * walker_.leg / line.norm(), 1.0);
        const double droop = degrees(std::atan2(-line.y(), horizontal(line).norm()));
        const double hips = walker_.is_biped() ? 0 : rocking() - share_of_hips() * rounding();
        const double bounce = std::lerp(3, 6, running_) + 9 * galloping_;
        const double room =
            degrees(std::atan2(tail.tip.y() - body_.ground - 0.2 * body_.hip_height, line.norm()));
        const double lift =
            std::max(0.6 * running_ * std::max(droop, 0.0) - (1 - 0.7 * running_) * sag_of(droop),
                     bounce * looseness - room);
        shape_appendage(body_, pose_, tail, [&](double along) {
            const double lag = 0.15 + 0.3 * along;
            const double up = std::lerp(wave(2, lag / 2 + beat_.stance / 2), wave(1, lag + 0.3), galloping_);
            const double aside = std::lerp(16, 8, running_) * (1 - galloping_) * wave(1, lag);
            return Vec3(
                radians(beat_.activity) *
                Vec3((lift < 0 ? 0.45 + along : 1) * lift - 0.7 * hips + bounce * looseness * along * up,
                     looseness * (0.2 + along) * aside + along * bend_into_turn(line.norm()), 0));
        });
    }

    /// A wing that is modelled spread is carried shut like a Z: the arm back, the forearm forward, and the
    /// hand back.
    void fold(const Appendage& wing) const {
        const double side = wing.side == Side::Left ? -1 : 1;
        const Vec3 outward = side * body_.space.right();
        if (angle_between(horizontal(line_of(body_, wing)), outward) > radians(50)) return;
        const Quat trunk = turn_from_rest(pose_, body_.skeleton().parent(wing.bones.front()));
        const std::vector<double> places = places_along(body_, wing);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double along = places[i];
            const double back = wing.bones.size() < 3 || along > 0.42 ? 88 : (along > 0.2 ? 38 : 66);
            const Vec3 own =
                horizontal(end_of_bone(body_, wing, i) - body_.skeleton().rest_position(wing.bones[i]));
            const Quat swept =
                turn_about(CharacterSpace::up(),
                           radians(-side * back) + signed_angle(own, outward, CharacterSpace::up()));
            // Its leading edge lies down the flank, and its feathers over the back.
            const Quat draped = turn_about(body_.space.forward, side * radians(30) * smoothstep(along / 0.4));
            pose_.set_world_rotation(wing.bones[i],
                                     trunk * draped * swept * body_.standing.world[wing.bones[i]].rotation);
        }
    }

    /// Wings give a little to each step.
    void jog(const Appendage& wing) const {
        shape_appendage(body_, pose_, wing, [&](double along) {
            const double lag = beat_.stance / 2 + 0.12 * along;
            const double give = std::lerp(wave(2, lag), wave(1, lag + 0.4), galloping_);
            return Vec3(-radians(beat_.activity) * vigour_ * std::lerp(2, 5, running_) * along * give, 0, 0);
        });
    }

    const Gait& gait_;
    const Walker& walker_;
    const Body& body_;
    PoseEditor& pose_;
    const Beat& beat_;
    Quat heading_;
    double running_;
    double galloping_;
    double vigour_;
    Vec3 forehand_ = Vec3::Zero();  ///< How the back's swing has turned the shoulders.
};

}  // namespace

void pose_animal(const Gait& gait, PoseEditor& pose, int frame) {
    AnimalPoser(gait, pose, frame).pose();
}

void swing_blades(const Gait& gait, const Feet& feet, Clip& clip) {
    constexpr double kShareOfSwing = 0.55;
    const Body& body = gait.plan.body();
    const Vec3 right = body.space.right();
    PoseEditor pose(body.skeleton(), clip);
    for (std::size_t index = 0; index < feet.size(); ++index) {
        const Leg& leg = body.legs[index];
        if (leg.blade == kNoBone) continue;
        const Vec3 at_rest = leg.ankle - body.skeleton().rest_position(leg.blade);
        for (int frame = 0; frame <= clip.last_frame(); ++frame) {
            pose.go_to({frame});
            const Vec3 ankle =
                about(body.standing_point(), gait.place_at(frame)).inverse().apply(feet[index][frame].ankle);
            const Quat chest = turn_from_rest(pose, body.skeleton().parent(leg.blade));
            const double swing =
                signed_angle(at_rest, chest.conjugate() * (ankle - pose.position(leg.blade)), right);
            add_turn(body, pose, leg.blade, kShareOfSwing * swing * right);
        }
    }
}

}  // namespace animspec
