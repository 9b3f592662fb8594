// IK and constraints, bound to a rig.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "body/foot_roll.hpp"
#include "body/limb.hpp"
#include "body/ranges.hpp"
#include "solve/angles.hpp"
#include "solve/keys.hpp"
#include "spec/terms.hpp"

namespace animspec {

/// A keyed point for a chain, a pole or a look.
struct Target {
    /// The keys that are given in one space. A target may hand over from one space to another.
    struct Path {
        BoneIndex anchor = kNoBone;  ///< Carries the points, which are then offsets from it at neutral.
        Origin anchor_origin;
        KeyCurve<3> points;
        KeyCurve<1> share;
        bool from_rest = false;  ///< The points are offsets from the target's `rest`.
    };
    /// `kContact` is 1 where the hand touches or holds something, and so must be exactly there.
    enum Control { kWeight, kRoll, kBank, kRotationWeight, kContact, kControlCount };

    /// How a hand lies on what it touches or has grabbed. Its turn and vector are as at the anchor's neutral.
    struct Hold {
        BoneIndex anchor = kNoBone;
        Quat turn = Quat::Identity();   ///< From neutral. `rotation` comes on top.
        Vec3 stand_off = Vec3::Zero();  ///< How far the hand keeps back on its way there, and away.
        bool stays_upright = false;     ///< It takes only the heading of whatever it rides on.
        double heading = 0;  ///< The body's, as it took hold. An anchor turns an upright hand from that.
    };
    static constexpr int kNoHold = -1;
    /// The way from one key of `controls` to the next.
    struct Span {
        std::size_t from = 0;
        std::size_t to = 0;
        double share = 0;
    };

    std::string name;
    std::vector<Path> paths;  ///< Empty when no key has a location.
    KeyCurve<kControlCount> controls;
    KeyCurve<3> rotation;
    std::vector<Origin> origins;  ///< For each key of `controls`.

    Vec3 rest = Vec3::Zero();  ///< Where what follows it is at neutral.

    std::vector<Hold> holds;
    std::vector<int> hold_of_key;  ///< For each key of `controls`, if there are holds.

    Span span_at(Moment moment) const;
    const Origin& origin_at(int frame) const { return origins[controls.key_before({frame})]; }
};

struct ChainFoot {
    BoneIndex toe = kNoBone;
    FootPivots pivots;
    Interval roll{-kPi, kPi};
    Interval bank{-kPi, kPi};
};

struct Chain {
    /// A bone for the iterative solver. Its axes are in its parent's space.
    struct Link {
        BoneIndex bone = kNoBone;
        TurnAxes axes;
        AngleLimits limits;
    };

    std::string name;
    Origin origin;
    /// Its first bone, tip and end. With no `links` it is solved in closed form as this limb.
    Limb limb;
    FlexionRange flexion;
    std::optional<Interval> preset_range_deg;  ///< What a preset expects of its hinge, posed or not.
    std::vector<Link> links;
    std::optional<std::size_t> leg;  ///< Among the rig's legs.
    std::optional<ChainFoot> foot;
    std::optional<Target> target;
    bool holds_rest =
        false;  ///< `target` is only the tip's place at rest, for as long as no pose turns the leg.
    std::optional<Target> pole;
    double pole_angle = 0;
    KeyCurve<1> blend;
    double most_stretch = 1;
    double soften = 0;

    BoneIndex last_bone() const;
    bool follows_target() const { return target && !holds_rest; }
};

struct Aim {
    BoneIndex bone = kNoBone;
    Target target;
    /// In the parent's space at neutral. It looks along the roll axis.
    TurnAxes axes;
    AngleLimits limits;
    std::optional<Vec3> upright;  ///< An axis, in the same space, to keep toward the sky.
    double influence = 1;
    const JointRange* range = nullptr;  ///< The body's, if it keeps to that.
    bool swings = false;                ///< It points as a limb does, and has no `limits`.
};

struct Constraint {
    BoneIndex bone = kNoBone;
    TurnAxes axes;  ///< In the parent's space.
    AngleLimits limits;
    double stiffness = 0;  ///< The share of the way to `rest_turn` that the bone is drawn.
    Quat rest_turn = Quat::Identity();
};

struct Twist {
    BoneIndex source = kNoBone;
    BoneIndex target = kNoBone;
    Vec3 source_axis;  ///< Each in its own bone's space.
    Vec3 target_axis;
    double influence = 0.5;
};

/// What follows a target.
using Driver = std::variant<Chain, Aim>;

struct Rigging {
    std::vector<Driver> drivers;  ///< Each comes after those that move its parent or its target.
    std::vector<Constraint> constraints;
    std::vector<Twist> twists;

    /// The chain that poses one of the rig's legs, or null.
    const Chain* chain_of_leg(std::size_t leg) const;

    /// Which of the drivers is a chain that takes the end of a limb to a target.
    std::optional<std::size_t> driver_of(const Skeleton& skeleton, const Limb& limb) const;

    /// Every target and pole, but for those that only hold a leg at rest.
    std::vector<const Target*> targets() const;
};

}  // namespace animspec
