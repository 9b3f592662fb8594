#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "body/volumes.hpp"
#include "spec/terms.hpp"

namespace animspec {

/// An object beside the character. Its own space is glTF's, with the origin at its centre.
struct Prop {
    /// The time from a grab to its release.
    struct Carry {
        static constexpr int kNever = std::numeric_limits<int>::max();

        BoneIndex bone = kNoBone;
        int first = 0;
        int last = kNever;
        Placement grip;           ///< Where the prop is meant to lie when that bone is at rest.
        bool only_helps = false;  ///< The other hand bears it all the while.
    };

    std::string name;
    Origin origin;
    std::optional<Name> file;
    Vec3 half_size = Vec3::Zero();
    Placement start;           ///< In the world, unless it starts held.
    bool starts_held = false;  ///< By the first carry.
    std::vector<Carry> carries;

    /// Whether one of its carries begins with a grab.
    bool is_grabbed_for(const Carry& carry) const { return !starts_held || &carry != &carries.front(); }

    bool is_held_throughout() const {
        return starts_held && carries.size() == 1 && carries[0].last == Carry::kNever;
    }

    /// Of those that hold it, the one that took it last. Null for none.
    const Carry* carry_at(int frame) const {
        const Carry* latest = nullptr;
        for (const Carry& carry : carries) {
            if (carry.first <= frame && frame < carry.last && !carry.only_helps) latest = &carry;
        }
        return latest;
    }
};

/// Its box, where `grip` puts it with that bone at rest. Nothing unless the bone ends an arm.
std::optional<Volume> volume_in_hand(const Body& body, const Prop& prop, BoneIndex bone,
                                     const Placement& grip);

/// The box round a prop's file, in that file's space. Nothing when it cannot be read, which it reports.
using PropLoader = std::function<std::optional<Eigen::AlignedBox3d>(const Name& file)>;

}  // namespace animspec
