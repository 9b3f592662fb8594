#pragma once

#include "motion/props/helping.hpp"

namespace animspec {

/// Follows the props from hand to hand while keys are bound. Give it the keys in order of time.
class Carrying {
public:
    Carrying(Binder& binder, const std::vector<HandKeys>& hands);

    /// Also places the keys that follow, up to the release.
    void grab(HandKeys& hand, std::size_t key);
    bool has_grabbed(const HandKeys& hand) const;
    std::optional<Load> load_of(const HandKeys& hand) const;
    void release(HandKeys& hand, std::size_t key);

    /// After the last key. It may add keys, which last as long as this does.
    void finish();

private:
    struct Held {
        std::size_t prop = 0;
        std::size_t carry = 0;
        int hold = Target::kNoHold;  ///< None for what the hand had from the start.
        Quat upright =
            Quat::Identity();  ///< The turn of the hand as it took hold, had the body faced forward.
    };

    std::optional<std::size_t> prop_named(const Name& name);
    Placement place_at(std::size_t prop, int frame);
    BoneIndex bearer_to_follow(const HandKeys& hand, const Prop& prop, int frame) const;
    const HandKeys* keyed_hand(BoneIndex bone) const;
    const HandKeys* hand_to_help(const HandKeys& hand, std::size_t grab, const Prop& prop) const;
    Vec3 other_palm_on(std::size_t prop, const HandKeys& hand, int frame, const Pose& posed) const;
    Placement grasp(const HandKeys& hand, std::size_t key, const Graspable& prop);
    void carry_on(HandKeys& hand, std::size_t grab);
    void bring_to_the_body(HandKeys& hand, TargetKey& key);

    /// How far root motion will have taken the character, and its targets.
    Placement drift_at(int frame) const;

    Binder& binder_;
    Rehearsal rehearsal_;
    const std::vector<HandKeys>& hands_;
    std::vector<Prop>& props_;
    std::vector<Placement> left_at_;  ///< For each prop.
    std::map<BoneIndex, Held> held_;  ///< By hand.
    std::vector<Helping> helpings_;
    std::deque<TargetKeySpec> added_keys_;
};

}  // namespace animspec
