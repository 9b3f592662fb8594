// The parts of a spec that set up IK and constraints, and key their targets.
#pragma once

#include <vector>

#include "body/role.hpp"
#include "solve/timing.hpp"
#include "spec/terms.hpp"

namespace animspec {

/// Somewhere on the body that a hand can touch.
struct BodyPlace {
    enum Part { Forehead, Chin, TopOfHead, Chest, Belly, Shoulder, Hip, Knee, Palm };

    Part part = Forehead;
    Side side = Side::Centre;

    bool operator==(const BodyPlace&) const = default;
};

struct PropSpec {
    std::optional<Triple> size;
    std::optional<Name> file;
    std::optional<Triple> at;
    std::optional<Name> held_by;
};

struct TargetKeySpec {
    Origin origin;
    int frame = 0;
    std::optional<Triple> location;
    double ikfk = 1;
    double influence = 1;
    std::optional<Located<double>> roll;
    std::optional<Located<double>> bank;
    std::optional<Located<Angles>> rotation;
    std::optional<Located<BodyPlace>> touch;
    std::optional<Name> grab;
    std::optional<Name> release;

    bool acts() const { return touch || grab || release; }
};

struct TargetSpec {
    std::optional<Name> relative_to;
    bool from_rest = false;
    std::optional<TimingCurve> interpolation;
    std::vector<TargetKeySpec> keys;
};

struct ValueKeySpec {
    Origin origin;
    int frame = 0;
    double value = 0;
};

struct LimitsSpec {
    std::optional<Interval> pitch;
    std::optional<Interval> yaw;
    std::optional<Interval> roll;
};

/// X, Y or Z as 0, 1 or 2, with a sign.
struct SignedAxis {
    int index = 0;
    double sign = 1;
};

struct ChainTargetSpec {
    std::optional<Name> name;
    std::optional<Located<bool>> at_head;
    std::optional<Triple> at_position;
};

struct PoleSpec {
    std::optional<Name> name;
    std::optional<Located<Triple>> offset;
    bool auto_place = false;
    double angle = 0;
};

struct StretchSpec {
    bool enabled = true;
    double limit = 1.5;
};

struct ChainSpec {
    Origin origin;
    Name name;
    Located<std::vector<Name>> bones;
    ChainTargetSpec target;
    PoleSpec pole;
    std::optional<StretchSpec> stretch;
    std::optional<LimitsSpec> rotation_limits;
    double soften = 0;
};

struct AimSpec {
    Origin origin;
    std::string name;
    Name bone;
    ChainTargetSpec target;
    std::optional<SignedAxis> aim_axis;
    std::optional<Located<SignedAxis>> up_axis;
    LimitsSpec clamp;
    double influence = 1;
    bool faces_forward = false;  ///< Set by a preset: it aims as a head does, whatever its role.
};

enum class ConstraintType { Hinge, Ball, Planar, Soft };

struct ConstraintSpec {
    Name bone;
    ConstraintType type = ConstraintType::Hinge;
    SignedAxis axis;
    std::optional<Triple> normal;  ///< In place of `axis`, in character space.
    LimitsSpec limits;
    double stiffness = 0.5;
    Angles rest_angles;
    std::optional<Name> rest_pose;  ///< In place of `rest_angles`.
};

struct TwistSpec {
    std::optional<Name> name;
    Name source;
    std::optional<Name> target;
    SignedAxis axis{1};
    double influence = 0.5;
};

struct FootSystemSpec {
    struct Bounds {
        double min = -180;
        double max = 180;
    };
    struct Pivot {
        std::optional<Triple> place;
    };

    Origin origin;
    std::string name;
    std::optional<Name> control;
    std::optional<Name> foot;
    std::optional<Name> toe_bone;
    Pivot heel;
    Pivot ball;
    Pivot toe;
    Bounds roll;
    Bounds bank;
};

struct BakeSpec {
    int frame_step = 1;
    bool clean_curves = true;
    std::optional<double> tolerance;
};

struct Presets {
    using Switch = Located<bool>;

    Switch humanoid_legs;
    Switch humanoid_arms;
    Switch quadruped_legs;
    Switch spider_legs;
    Switch basic_spine;
    Switch head_look;
};

struct RigSetup {
    Origin origin;  ///< Empty when the spec has none.
    Presets presets;
    std::vector<ChainSpec> chains;
    std::vector<AimSpec> aims;
    std::vector<ConstraintSpec> constraints;
    std::vector<TwistSpec> twists;
    std::vector<FootSystemSpec> foot_systems;
    BakeSpec bake;
};

enum class IkMode { Humanoid, Quadruped, Spider };

struct IkHints {
    struct Chains {
        bool legs = false;
        bool arms = false;
    };

    enum class Feet { None, GroundContact, Step };

    Origin origin;
    Feet feet = Feet::None;
    Located<bool> hands;
    std::optional<Located<IkMode>> mode;
    std::optional<Chains> chains;
    std::vector<Name> legs;
    std::optional<bool> avoids_body;        ///< Unset, only the limbs that animspec placed itself do.
    std::optional<bool> reaches_with_body;  ///< Unset, only for what a hand touches or grabs.

    bool ground_contact() const { return feet != Feet::None; }
};

struct ContactSpec {
    Name bone;
    Located<FrameRange> frames;
};

struct GroundSpec {
    struct Stairs {
        double rise = 0;
        double run = 1;
    };

    Origin origin;
    double height = 0;
    double slope_deg = 0;
    double side_slope_deg = 0;
    Stairs stairs;
};

}  // namespace animspec
