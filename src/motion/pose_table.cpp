#include "base/text.hpp"
#include "motion/binder.hpp"

namespace animspec {
namespace {

/// Some rigs have both a wrist and a hand, and either will do.
std::optional<Side> side_of_hand(const Body& body, const BoneMatch& match) {
    const std::optional<Role> role =
        match.kind == BoneMatch::Kind::Found ? body.roles[match.bone] : match.role;
    if (role) return role->part == Part::Hand ? std::optional(role->side) : std::nullopt;
    for (const Limb& arm : body.arms) {
        if (arm.end != kNoBone &&
            (body.skeleton().parent(match.bone) == arm.end || body.skeleton().parent(arm.end) == match.bone))
            return arm.side;
    }
    return std::nullopt;
}

class PoseTable {
public:
    explicit PoseTable(Binder& binder) : binder_(binder) {
        for (const auto& pose : binder.spec.poses) written_[pose.name.value] = &pose.value;
    }

    std::map<std::string, BoundPose> finish() { return std::move(bound_); }

    /// Decoding has removed unknown names and cycles.
    const BoundPose& resolve(const std::string& name) {
        if (const auto known = bound_.find(name); known != bound_.end()) return known->second;
        const PoseSpec& written = *written_.at(name);
        BoundPose pose;
        if (written.base) pose = resolve(written.base->value);
        if (written.mirror) add_mirrored(resolve(written.mirror->value), pose);
        const bool names_a_bone = add_own_bones(written, pose);
        add_own_morphs(written, pose);
        if (!names_a_bone && written.morphs.empty() && !written.base && !written.mirror)
            pose.keys_every_bone = true;
        return bound_[name] = std::move(pose);
    }

private:
    void add_mirrored(const BoundPose& other, BoundPose& pose) {
        if (!other.morphs.empty() && morph_twins_.empty()) morph_twins_ = morph_twins(binder_.body.morphs());
        for (const auto& [morph, entry] : other.morphs) pose.morphs[morph_twins_[morph]] = entry;
        for (const auto& [side, entry] : other.shapes) pose.shapes[opposite(side)] = entry;
        pose.keys_every_bone = pose.keys_every_bone || other.keys_every_bone;
        for (const auto& [target, entry] : other.entries) {
            const BoneIndex twin = binder_.body.twin(target.bone);
            PoseEntry& mirrored = pose.entries[{twin, target.stands_in_for, target.is_share}] = entry;
            for (const std::size_t yaw_roll_right : {1, 2, 3}) mirrored.numbers[yaw_roll_right] *= -1;
        }
    }

    bool add_own_bones(const PoseSpec& written, BoundPose& pose) {
        bool names_a_bone = false;
        std::map<BoundBone, const Name*> seen;
        for (const PosedBone& posed : written.bones) {
            if (posed.mistakes_if_bone) {
                if (find_node(binder_.body.skeleton(), posed.name.value).kind == BoneMatch::Kind::Unknown)
                    continue;
                binder_.diagnostics.append(*posed.mistakes_if_bone);
            }
            names_a_bone = true;
            const bool has_a_shape = posed.pose.shape && add_shape(posed, pose);
            if (has_a_shape && posed.pose.is_only_a_shape) continue;
            const std::vector<BoneShare> shares = binder_.shares(posed.name);
            if (shares.empty()) continue;
            if (const auto [earlier, is_new] = seen.emplace(shares[0].target, &posed.name); !is_new) {
                binder_.diagnostics.add(Code::DuplicateKey, posed.name.origin,
                                        in_quotes(posed.name.value) + " is the same bone as " +
                                            in_quotes(earlier->second->value) + ", and replaces it",
                                        "keep one of them");
            }
            for (const BoneShare& share : shares)
                pose.entries[share.target] = entry_for(share, &share == shares.data(), posed.pose);
        }
        return names_a_bone;
    }

    /// Whether the name is a hand's, which the rig need not have.
    bool add_shape(const PosedBone& posed, BoundPose& pose) {
        const BoneMatch& match = binder_.match(posed.name.value);
        if (match.kind != BoneMatch::Kind::Found && match.kind != BoneMatch::Kind::MissingRole) return false;
        const std::optional<Side> side = side_of_hand(binder_.body, match);
        if (!side) {
            binder_.diagnostics.add(Code::InvalidValue, posed.pose.shape->origin.key(),
                                    in_quotes(posed.name.value) + " is no hand, so it has no shape",
                                    R"(give the shape to "HandL" or "HandR")");
            return false;
        }
        PoseEntry& entry = pose.shapes[*side] = {.origin = posed.pose.origin};
        entry.numbers[static_cast<std::size_t>(posed.pose.shape->value)] = 1;
        return true;
    }

    void add_own_morphs(const PoseSpec& written, BoundPose& pose) {
        std::map<int, const Name*> seen;
        for (const auto& [name, weight] : written.morphs) {
            const std::vector<int> morphs = binder_.morphs(name);
            if (morphs.empty()) continue;
            if (const auto [earlier, is_new] = seen.emplace(morphs[0], &name); !is_new) {
                binder_.diagnostics.add(Code::DuplicateKey, name.origin,
                                        in_quotes(name.value) + " is the same morph as " +
                                            in_quotes(earlier->second->value) + ", and replaces it",
                                        "keep one of them");
            }
            for (const int morph : morphs)
                pose.morphs[morph].numbers[PoseEntry::kMorphOffset] =
                    weight - binder_.body.morphs()[morph].rest;
        }
    }

    /// A whole tail or wing is moved and scaled at its base.
    PoseEntry entry_for(const BoneShare& own, bool is_base, const BonePose& written) const {
        const bool takes_all = is_base && !own.target.stands_in_for;
        PoseEntry entry{.has_location = written.location && takes_all,
                        .has_scale = written.scale && takes_all,
                        .origin = written.origin};
        entry.numbers[0] = own.share * radians(written.pitch) * binder_.pitch_sign(own.target.bone);
        entry.numbers[1] = own.share * radians(written.yaw);
        entry.numbers[2] = own.share * radians(written.roll);
        for (std::size_t i = 0; i < 3; ++i) {
            if (entry.has_location) entry.numbers[3 + i] = binder_.length((*written.location)[i]);
            if (entry.has_scale) entry.numbers[6 + i] = (*written.scale)[i];
        }
        return entry;
    }

    Binder& binder_;
    std::map<std::string, const PoseSpec*> written_;
    std::map<std::string, BoundPose> bound_;
    std::vector<int> morph_twins_;
};

}  // namespace

void bind_pose_table(Binder& binder) {
    PoseTable table(binder);
    for (const auto& pose : binder.spec.poses) {
        // An unused "_notes" is free text, whatever it holds.
        if (!codec::is_remark(pose.name.value)) table.resolve(pose.name.value);
    }
    for (const PhaseSpec& phase : binder.spec.phases) {
        if (phase.pose) table.resolve(phase.pose->value);
    }
    const auto& additive = binder.spec.additive;
    if (additive && additive->reference) table.resolve(additive->reference->value);
    for (const ConstraintSpec& constraint : binder.spec.rig_setup.constraints) {
        if (constraint.rest_pose) table.resolve(constraint.rest_pose->value);
    }
    binder.poses = table.finish();
}

}  // namespace animspec
