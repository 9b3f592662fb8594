#pragma once

#include "motion/ik/targets.hpp"
#include "motion/touch/places.hpp"

namespace animspec {

/// The keys of a hand's target, while those that touch, grab or release are given their places.
class HandKeys {
public:
    HandKeys(Binder& binder, Chain& chain, int arm_index, std::vector<TargetKey> written);

    const int arm;
    const Palm palm;
    std::vector<TargetKey> keys;  ///< In order of their frames.

    const Limb& limb() const { return binder_.body.arms[arm]; }
    const std::string& name() const { return chain_.target->name; }

    /// Whether a key after a grab, up to its release, says where to take the prop or how to turn it.
    bool steers_after(std::size_t grab) const;
    /// The frame of the first release after one frame.
    int next_release(int frame) const;

    /// A key's `rotation`, as a turn from neutral.
    std::optional<Quat> stated_turn(const TargetKey& key) const;
    Quat neutral_from_rest() const;

    /// Has the hand ride on `anchor` as it lies in `pose`. Returns the hold's number.
    int add_hold(const Placement& hand, BoneIndex anchor, const PoseView& pose);

    /// The same for a hand that keeps a prop upright, taken while the body faces `heading`.
    int add_grasp(const Quat& turn, double heading);

    /// Puts a key's wrist there, riding in the same way.
    void place(TargetKey& key, const Vec3& wrist, BoneIndex anchor, const PoseView& pose) const;

    /// Where the keys that are placed so far, and a pose, put the hand. Only a bake knows for certain.
    Placement hand_at(int frame, Pose posed) const;

    /// Gives the chain its target.
    void finish() { chain_.target = target(); }

    Target target() const;

private:
    Binder& binder_;
    Chain& chain_;
    std::vector<Target::Hold> holds_;
};

/// Places a key that touches, of a hand that has grabbed nothing. `load` is what it had from the start.
void place_touch(Binder& binder, HandKeys& hand, std::size_t key, const std::vector<HandKeys>& hands,
                 const std::optional<Load>& load);

/// Reports a place that the body lacks.
std::optional<Patch> patch_for(Binder& binder, const HandKeys& hand, const TargetKey& key);

}  // namespace animspec
