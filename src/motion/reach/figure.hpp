// A body helps its hands by adding a posture to its pose. The search for that works on a figure: the few
// joints and masses that matter, which are far quicker to move than a skeleton. reach.cpp lists the steps.
#pragma once

#include <array>

#include "motion/ik/goal.hpp"

namespace animspec::reach {

/// What a posture adds. Lengths are in metres for hips at 0.95 m, and angles in radians.
// clang-format off
enum Move {
    kSway, kShift, kCrouch,  // The hips go right, forward and down,
    kHinge, kTurn,           // tip forward and turn left.
    kBend, kTwist, kTilt,    // The spine bends forward, turns left and tilts right.
    kNod, kLook,             // The head nods and turns left.
    kShrug,                  // From here there are two of each. A shoulder goes up,
    kThrust = kShrug + 2,    // and forward.
    kSpread = kThrust + 2,   // A hanging arm goes out,
    kSplay = kSpread + 2,    // and so does a knee.
    kMoveCount = kSplay + 2,
};
// clang-format on
using Posture = std::array<double, kMoveCount>;

/// The bones that help, and the hands that ask them to.
struct Helpers {
    struct Hand {
        const Chain* chain = nullptr;
        int arm = 0;
    };

    std::vector<Hand> hands;
    std::vector<BoneIndex> trunk;  ///< The pelvis, then up the spine.
    std::array<BoneIndex, 2> shoulders{kNoBone, kNoBone};
    std::vector<BoneIndex> head;  ///< And the neck.
    bool has_legs = false;        ///< Two, with knees. Else the pelvis stays.
    bool may_turn = true;
    bool may_bend = true;
    double leeway = 0;  ///< How far past its soles a top-heavy body may lean.

    /// Which of `trunk` carries a bone, or -1.
    int level_of(const Skeleton& skeleton, BoneIndex bone) const;
};

struct Directions {
    Vec3 right;
    Vec3 forward;
    Vec3 up;
};

/// One moment before any help, in world space.
struct Figure {
    struct Vertebra {
        Vec3 joint;                  ///< For the pelvis, between the hips.
        Vec3 moment = Vec3::Zero();  ///< Of what it carries: its share of the mass, times its centre.
        double mass = 0;
    };
    struct Arm {
        int level = -1;
        Vec3 pivot = Vec3::Zero();  ///< Of its shoulder bone.
        Vec3 root = Vec3::Zero();
        Vec3 tip = Vec3::Zero();
        double outward = 1;  ///< -1 on the left.
        double idle = 0;     ///< 1 if neither a pose nor a target says where it goes.
        double radius = 0;
    };
    struct Leg {
        TwoBones bones;
        Quat foot;
        double outward = 1;  ///< -1 on the left.
        double thigh_mass = 0;
        double shin_mass = 0;
        double radius = 0;
    };
    struct Carrier {
        BoneIndex bone = kNoBone;
        double share = 0;
        Vec3 point;  ///< That it carries. Between two keys, that is not where the target is.
    };
    struct Hand {
        int arm = 0;
        Vec3 target;
        double length = 0;  ///< That the arm spans.
        double weight = 1;
        double excess = 0;               ///< How much nearer it must come. It fades with the target's weight.
        std::vector<Carrier> carriers;   ///< Of the target.
        Vec3 correction = Vec3::Zero();  ///< For what the figure gets wrong about that.
    };

    const Body& body;
    const Helpers& helpers;
    const Ground& ground;
    Directions heading;  ///< Level.
    Directions pelvis;
    Directions chest;
    std::vector<Vertebra> trunk;
    std::array<Arm, 2> arms;
    std::vector<Leg> legs;
    std::vector<Hand> hands;
    Vec3 head = Vec3::Zero();
    double head_radius = 0;
    double seat_radius = 0;
    Posture posed{};  ///< The angles that the pose has already.
    /// Where the soles are, to the right of the centre of mass and ahead of it.
    std::array<Interval, 2> support{};
};

/// `goals` has one for each hand.
Figure figure_of(const Program& program, const Helpers& helpers, const PoseView& pose, Moment moment,
                 const std::vector<Goal>& goals);

/// A figure in a posture.
struct Stance {
    Stance(const Figure& its_figure, const Posture& its_posture);

    const Figure& figure;
    const Posture& posture;
    std::vector<Placement> trunk;
    Quat spine_turn;  ///< Of each of its bones.
    std::array<TwoBones, 2> legs;

    Quat shoulder_turn(int arm) const;
    Vec3 arm_root(int arm) const;

    /// How far the trunk has tipped forward.
    double lean() const;

    /// Of an idle arm that swings forward by a share of that, so as to hang.
    Quat hanging_turn(int arm, double share) const;

    Vec3 target(const Figure::Hand& hand) const;
    double distance(const Figure::Hand& hand) const { return (target(hand) - arm_root(hand.arm)).norm(); }

    /// How far the centre of mass has moved.
    Vec3 mass_shift() const;

private:
    void place_trunk();
    void place_leg(std::size_t index);
    Vec3 carried(BoneIndex bone, const Vec3& point) const;
};

/// One unit of strain, in a length that must hold.
constexpr double kFirmLength = 0.01;

/// Each appends how far a stance is past some limits, which is negative within them. The first has joints,
/// balance and the ground. The second has the room that arms need, which may give.
void add_strains(const Stance& stance, const Vec3& mass_shift, std::vector<double>& strains);
void add_crowding(const Stance& stance, std::vector<double>& strains);

/// The easiest posture, searching from `start`, in which each hand is within its span of its target.
/// Effort counts from `ease`, and so does the head's turn.
Posture easiest_posture(const Figure& figure, const std::vector<double>& spans, const Posture& ease,
                        const Posture& start);

/// Turns the head toward what the hands reach for, as far as the body is committed to it.
void watch_the_hands(const Figure& figure, Posture& posture);

void take_posture(const Figure& figure, const Posture& posture, PoseEditor& pose);

/// Bends a wrist back where `solved`, the same clip after IK, brings the hand down to the ground.
void lift_fingers(const Program& program, int arm, const Clip& solved, Clip& clip);

}  // namespace animspec::reach
