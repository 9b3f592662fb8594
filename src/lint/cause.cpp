// Traces a fault in the motion back to what the spec wrote.
#include <cmath>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

/// A rough size for a bone's numbers, in which a metre of offset counts as three radians.
double weight_of(const Vec3& angles, const Vec3& offset) {
    return angles.norm() + 3 * offset.norm();
}

double weight_of(const KeyCurve<9>::Numbers& numbers) {
    return weight_of(Vec3(numbers.data()), Vec3(numbers.data() + 3));
}

/// The key on a frame, or else the stronger of the two around it.
const Origin& nearest_key(const BoneCurve& curve, int frame) {
    const auto& keys = curve.keys.keys();
    const std::size_t before = curve.keys.key_before({frame});
    if (before + 1 == keys.size() || keys[before].frame >= frame) return curve.origins[before];
    return curve
        .origins[weight_of(keys[before + 1].value) > weight_of(keys[before].value) ? before + 1 : before];
}

template <class Counts>
Origin strongest_cause(const Motion& motion, BoneIndex bone, int frame, Counts counts) {
    if (!motion.author) return {};
    const Program& program = motion.author->program;
    if (const auto target = driving_target(program, bone, frame)) return *target;
    Origin cause = program.ground_contact ? *program.ground_contact : program.origin;
    double strongest = 0;
    const auto consider = [&](double weight, const Origin& origin) {
        if (weight > strongest) cause = origin;
        strongest = std::max(strongest, weight);
    };
    for (const BoneCurve& curve : program.curves) {
        if (counts(curve.bone)) consider(1e-9 + weight_of(curve.keys.at({frame})), nearest_key(curve, frame));
    }
    for (const Wave& wave : program.waves) {
        BoneNumbers added;
        wave.add(frame, added);
        if (counts(wave.bone)) consider(weight_of(added.angles, added.rise * Vec3::UnitY()), wave.origin);
    }
    return cause;
}

}  // namespace

std::optional<Origin> driving_target(const Program& program, BoneIndex bone, int frame) {
    for (const Driver& driver : program.rigging.drivers) {
        const auto* chain = std::get_if<Chain>(&driver);
        if (chain == nullptr) {
            if (std::get<Aim>(driver).bone == bone) return std::get<Aim>(driver).target.origin_at(frame);
            continue;
        }
        const bool drives = program.skeleton().carries(chain->limb.upper, bone) &&
                            program.skeleton().carries(bone, chain->limb.tip_bone);
        if ((drives || bone == chain->limb.end) && chain->follows_target() &&
            chain->target->controls.at({frame})[Target::kWeight] > 0) {
            return chain->target->origin_at(frame);
        }
    }
    return std::nullopt;
}

Origin cause_of_turn(const Motion& motion, BoneIndex bone, int frame) {
    return strongest_cause(motion, bone, frame, [bone](BoneIndex other) { return other == bone; });
}

Origin cause_of_limb(const Motion& motion, const Limb& limb, BoneIndex bone, int frame) {
    if (!motion.author) return {};
    const auto is_a_joint = [&](BoneIndex other) {
        return other >= limb.upper && motion.skeleton().carries(other, bone);
    };
    if (std::ranges::none_of(motion.author->program.curves, is_a_joint, &BoneCurve::bone))
        return cause_of_place(motion, limb.tip_bone, frame);
    return strongest_cause(motion, limb.upper, frame, is_a_joint);
}

Origin cause_of_place(const Motion& motion, BoneIndex bone, int frame) {
    return strongest_cause(motion, bone, frame,
                           [&](BoneIndex other) { return motion.skeleton().carries(other, bone); });
}

}  // namespace animspec::lint
