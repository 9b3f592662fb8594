// How legs of a given build go about a given speed. Legs of any length move alike at the same Froude number,
// so speeds and cadences are stated in units of the leg's length and gravity.
#pragma once

#include <vector>

#include "body/ground.hpp"
#include "spec/spec.hpp"

namespace animspec {

/// How much of a walk, a trot, a run and a gallop there is in the steps of one moment. They add up to 1.
using GaitMix = Eigen::Vector4d;

/// `type` is not `Auto`.
GaitMix pure_gait(GaitType type);

inline double running_share(const GaitMix& mix) {
    return 1 - mix[0];
}

inline double galloping_share(const GaitMix& mix) {
    return mix[3];
}

class Walker {
public:
    /// It has two legs or more.
    explicit Walker(const Body& its_body);

    const Body* body;
    double leg = 0;  ///< The mean length of the legs.
    /// On two legs that are nearly straight at rest, which move as a person's do.
    bool is_upright = false;

    bool is_biped() const { return body->legs.size() == 2; }

    /// The units of speed and time for these legs.
    double unit_speed() const;
    double unit_seconds() const;

    double usual_speed(GaitType type) const;
    GaitType gait_for(double speed) const;

    /// The longest way that every foot can be carried along the unit `direction`, about its place at rest.
    double longest_stance(const Vec3& direction) const;

    /// How far the hips turn to the left, so that legs that go sideways swing more nearly as they are made
    /// to.
    double hips_turn(const GaitMix& mix, const Vec3& velocity) const;

    /// Cycles a second. `velocity` is as the hips see it.
    double cadence(const GaitMix& mix, const Vec3& velocity) const;
    double least_cadence(const GaitMix& mix, const Vec3& velocity) const;
    double top_cadence(const GaitMix& mix) const;

    /// The longest way that the ground can pass in one cycle.
    double longest_stride(const GaitMix& mix, const Vec3& direction) const;

    /// The share of the cycle that a foot is down.
    double stance(const GaitMix& mix, const Vec3& stride) const;

    /// When a leg comes down, as a share of the cycle.
    double landing(const GaitMix& mix, std::size_t index) const;

    /// How far it can turn on the spot in one cycle.
    double most_turn() const;

    double step_height(const GaitMix& mix) const;

    /// Both are zero if a tread takes several steps.
    int treads_in_a_step(const Ground& stairs, const GaitMix& mix, const Vec3& velocity) const;
    int most_treads(const Ground& stairs) const;
    double tallest_stair() const { return 0.45 * leg; }

private:
    struct Reach {
        Vec3 sprawl;  ///< From the hip to the foot at rest, on the level.
        double furthest = 0;

        double longest_stance(const Vec3& direction) const;
    };

    std::vector<Reach> reaches_;
};

}  // namespace animspec
