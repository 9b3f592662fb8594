// Where a hand goes on the body, or on a prop.
#pragma once

#include "motion/touch/arm.hpp"
#include "spec/ik.hpp"

namespace animspec {

/// A place on the body's surface, in the standing pose.
struct Patch {
    BoneIndex anchor = kNoBone;
    Vec3 point;
    Vec3 normal;
    std::vector<Solid> solids;             ///< What a hand that lies there must keep out of.
    bool moves_with_the_shoulder = false;  ///< So bending the body brings it no nearer.
};

/// Angles by which a place is moved over the body, for a hand that cannot lie on the place itself.
struct Leeway {
    double round = 0;  ///< Toward that hand's side or, from a shoulder, toward the neck.
    double down = 0;   ///< On the head.
};

/// For the hand of `arm`. Nothing if the body has no such part. A palm is no patch.
std::optional<Patch> find_patch(const Body& body, const BodyPlace& place, const Limb& arm,
                                Leeway leeway = {});

/// The hand on a patch, in the standing pose. Unless `turn` is stated, its fingers point the easiest way.
Placement lay_hand(const Body& body, int arm, const Patch& patch, const std::optional<Quat>& turn);

/// A prop in a hand.
struct Load {
    Placement grip;  ///< Where it lies when the hand is at rest.
    Vec3 half_size;
    Quat upright;  ///< A turn of the hand that has it the right way up.
};

/// The hand that brings a prop to a patch, in the standing pose. The prop is swivelled to suit the wrist, and
/// then tilted.
Placement lay_load(const Body& body, int arm, const Patch& patch, const Load& load, const Quat& tilt);

/// The hand against the palm of another that is at rest.
Placement palm_to_palm(const Palm& own, const Palm& other);

/// The hand where both meet for a clap, in the standing pose.
Placement clapping_hand(const Body& body, int arm);

/// A prop that is to be picked up.
struct Graspable {
    Placement place;
    Vec3 half_size;
    Vec3 handle;                     ///< In the world.
    double floor = 0;                ///< The height that the hand must stay above.
    Vec3 other_palm = Vec3::Zero();  ///< The way that another hand on it faces.

    /// From its centre to the furthest that it goes in a direction.
    double extent(const Vec3& direction) const {
        return (place.turn.conjugate() * direction).cwiseAbs().dot(half_size);
    }
};

/// The hand against a prop, at a given turn.
Placement hand_on(const Palm& palm, const Graspable& prop, const Quat& turn);

/// The same at the turn that suits the prop's shape and strains the arm least.
Placement easiest_grasp(const Palm& palm, const Graspable& prop,
                        const std::function<double(const Placement&)>& strain_of);

/// Where a prop lies in a hand at rest that has held it from the start. `handle` is in its own space.
Placement place_in_fist(const Palm& palm, const Vec3& half_size, const Vec3& handle);

}  // namespace animspec
