// One limb at one moment, among the parts that it must keep out of.
#pragma once

#include "body/ground.hpp"
#include "body/overlaps.hpp"

namespace animspec {

/// Radians: a rotation vector at the shoulder or hip, in its parent's space; more bend at the elbow or knee;
/// and a rotation vector at the wrist or ankle, in its own space.
using Change = Eigen::Matrix<double, 7, 1>;

/// What is the same at every moment.
struct Avoider {
    /// Radians by which a bone's local rotation is out of its joint's range.
    using RangeGauge = std::function<double(const Quat&)>;

    struct Obstacle {
        const PartPair* pair = nullptr;
        int joints = 1;      ///< How many of the limb's three move this part of it.
        double allowed = 0;  ///< Metres, with what they overlap at rest.
    };

    /// A part of the limb that must stay out of the ground.
    struct Sinker {
        int part = 0;
        int joints = 1;
        double allowed = 0;
    };

    /// `index` is among the body's legs or arms.
    Avoider(const Body& its_body, const Volumes& its_volumes, bool leg, int index);

    void keep_above(const Ground& floor);

    /// What a square metre of a part's depth in anything costs.
    double weight_of(const Volume& mover) const;

    const Body& body;
    const Volumes& volumes;
    const Limb& limb;
    bool is_leg;
    double length;
    Change reluctance = Change::Ones();  ///< What a square radian of each change costs.
    std::vector<Obstacle> obstacles;
    std::vector<Sinker> sinkers;
    Ground ground;
    double gear_hardness = 1;
    RangeGauge root_beyond_range;
    RangeGauge end_beyond_range;
};

/// How a cost changes near a `Change`, as Gauss and Newton see it. Both are halved.
struct Slope {
    Change gradient = Change::Zero();
    Eigen::Matrix<double, 7, 7> curvature = Eigen::Matrix<double, 7, 7>::Zero();
};

class PosedLimb {
public:
    /// `hold` is 1 where the hand or foot must stay exactly as it is, and 0 where it is free.
    PosedLimb(const Avoider& avoider, const PoseView& pose, double hold);

    /// Of the change itself, of what still overlaps after it, and of a held end that strays.
    /// It stops counting at `enough`.
    double cost(const Change& change, Slope* slope = nullptr,
                double enough = std::numeric_limits<double>::infinity()) const;

    /// Whether what the hand holds is still well into something after a change.
    bool gear_shows(const Change& change) const;

    /// To the pose that it was made from.
    void apply(const Change& change, PoseEditor& pose) const;

private:
    struct Moved;
    struct PosedJoint {
        Quat rotation = Quat::Identity();  ///< Local.
        double beyond_range = 0;
    };

    double overlap_cost(const Avoider::Obstacle& obstacle, const Placement& placed, const Moved& moved,
                        Slope* slope) const;
    Moved moved_by(const Change& change) const;
    double sinking_cost(const Avoider::Sinker& sinker, const Moved& moved, Slope* slope) const;
    double range_cost(const Change& change, Slope* slope) const;
    double hold_cost(const Moved& moved, Slope* slope) const;

    const Avoider* avoider_;
    double hold_;
    TwoBones bones_;
    Interval bends_{0, 0};  ///< That a change may add.
    Quat holder_;
    PosedJoint upper_;
    PosedJoint wrist_;
    Quat end_ = Quat::Identity();
    std::vector<std::optional<Placement>> parts_;  ///< Unset for one that is hidden, or of no concern.
    std::optional<ProbeSet> curled_hand_;
};

}  // namespace animspec
