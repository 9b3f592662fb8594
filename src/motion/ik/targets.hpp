#pragma once

#include <map>
#include <set>

#include "motion/binder.hpp"

namespace animspec {

/// A key of a target, in the rig's terms.
struct TargetKey {
    struct Spot {
        BoneIndex anchor = kNoBone;
        bool from_rest = false;
        Origin anchor_origin;
        Vec3 point;
    };

    const TargetKeySpec* written = nullptr;
    TimingCurve curve;
    std::optional<Spot> spot;
    std::optional<Vec3> angles;
    int hold = Target::kNoHold;

    int frame() const { return written->frame; }
};

Target make_target(const Program& program, const std::string& name, const std::vector<TargetKey>& keys);

/// The targets that phases key. Chains and aims claim them by name, and what nothing claims is an error.
class TargetTable {
public:
    explicit TargetTable(Binder& binder);

    /// Nothing if no phase keys it.
    std::optional<Target> claim(const std::string& name);

    /// The keys of a target, in order of frame, which may then touch, grab and release.
    std::vector<TargetKey> claim_as_a_hand(const std::string& name);

    /// The `ikfk_blend` keys under a chain's name or its target's. Empty if there are none.
    KeyCurve<1> claim_blend(const std::string& chain_name, const std::string& target_name);

    /// Notes the keys of a target that do nothing for what follows it.
    void note_unused_controls(const std::string& name, bool has_foot, bool has_end);

    void report_unclaimed();

private:
    struct WrittenKey {
        const TargetKeySpec* key;
        TimingCurve curve;
        const TargetSpec* target;
    };

    std::vector<TargetKey> bound_keys(const std::vector<WrittenKey>& written);
    void report_handless_keys();

    Binder& binder_;
    std::map<std::string, std::vector<WrittenKey>> keys_;
    std::set<std::string> claimed_;
    std::set<std::string> claimed_blends_;
    std::map<std::string, std::vector<TargetKey>> bound_;
    std::set<std::string> hands_;
};

/// A target that never moves: at `point`, or at that offset from `anchor`.
Target fixed_target(const Vec3& point, BoneIndex anchor, const Origin& origin);

}  // namespace animspec
