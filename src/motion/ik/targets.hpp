#pragma once

#include <map>
#include <set>

#include "motion/binder.hpp"

namespace animspec {

/// The targets that phases key. Chains and aims claim them by name, and what nothing claims is an error.
class TargetTable {
public:
    explicit TargetTable(Binder& binder);

    /// Nothing if no phase keys it.
    std::optional<Target> claim(const std::string& name);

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

    std::vector<Target::Path> paths_of(const std::vector<WrittenKey>& written);

    Binder& binder_;
    std::map<std::string, std::vector<WrittenKey>> keys_;
    std::set<std::string> claimed_;
    std::set<std::string> claimed_blends_;
};

/// A target that never moves: at `point`, or at that offset from `anchor`.
Target fixed_target(const Vec3& point, BoneIndex anchor, const Origin& origin);

}  // namespace animspec
