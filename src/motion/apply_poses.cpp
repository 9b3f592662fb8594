#include <utility>

#include "motion/passes.hpp"

namespace animspec {
namespace {

void add_keyed(const KeyCurve<9>::Numbers& keyed, BoneNumbers& numbers) {
    numbers.angles += Vec3(keyed[0], keyed[1], keyed[2]);
    numbers.location += Vec3(keyed[3], keyed[4], keyed[5]);
    numbers.scale = numbers.scale.cwiseProduct(Vec3(keyed[6], keyed[7], keyed[8]));
}

void apply_poses_and_waves(const Program& program, Take& take) {
    Clip& clip = take.clip;
    for (const BoneCurve& curve : program.curves) clip.add_snaps(curve.keys.jumps());
    std::set<BoneIndex> driven;
    for (const BoneCurve& curve : program.curves) driven.insert(curve.bone);
    for (const Wave& wave : program.waves) driven.insert(wave.bone);
    std::vector<BoneNumbers> numbers(program.skeleton().size());
    for (const Moment moment : clip.moments()) {
        for (const BoneCurve& curve : program.curves) add_keyed(curve.keys.at(moment), numbers[curve.bone]);
        for (const Wave& wave : program.waves) wave.add(moment.frame, numbers[wave.bone]);
        for (const BoneIndex bone : driven)
            clip.set_local(bone, moment,
                           with_numbers(clip.local(bone, moment), std::exchange(numbers[bone], {}),
                                        program.bases[bone]));
    }
}

}  // namespace

Transform with_numbers(Transform transform, const BoneNumbers& numbers, const BoneBasis& basis) {
    transform.rotation = turn_of(basis.axes, numbers.angles) * transform.rotation;
    transform.translation += basis.location_to_parent * numbers.location + numbers.rise * basis.up;
    transform.scale = transform.scale.cwiseProduct(numbers.scale);
    return transform;
}

Pass poses_pass(Binder& /*binder*/) {
    return apply_poses_and_waves;
}

void bind_additive(Binder& binder) {
    const Spec& spec = binder.spec;
    Program& program = binder.program;
    program.additive = spec.additive && spec.additive->enabled;
    if (!program.additive || !spec.additive->reference) return;
    Pose& pose = program.additive_reference.emplace(program.neutral().pose);
    const BoundPose& reference = binder.poses.at(spec.additive->reference->value);
    shape_hands(binder.body, reference, pose);
    std::map<BoneIndex, BoneNumbers> numbers;
    for (const auto& [target, entry] : reference.entries) add_keyed(entry.numbers, numbers[target.bone]);
    for (const auto& [bone, own] : numbers) pose[bone] = with_numbers(pose[bone], own, program.bases[bone]);
    Clip still(pose, 0);
    for (const auto& [morph, entry] : reference.morphs)
        still.set_morph_offset(morph, {0}, entry.numbers[PoseEntry::kMorphOffset]);
    settle_expressions(binder.body, still);
    pose = still.pose({0});
    for (int morph = 0; morph < std::ssize(binder.body.morphs()); ++morph)
        program.additive_face.push_back(still.morph_offset(morph, {0}));
}

}  // namespace animspec
