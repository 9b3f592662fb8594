#include <utility>

#include "motion/stages.hpp"

namespace animspec {
namespace {

void add_keyed(const KeyCurve<9>::Numbers& keyed, BoneNumbers& numbers) {
    numbers.angles += Vec3(keyed[0], keyed[1], keyed[2]);
    numbers.location += Vec3(keyed[3], keyed[4], keyed[5]);
    numbers.scale = numbers.scale.cwiseProduct(Vec3(keyed[6], keyed[7], keyed[8]));
}

void apply_numbers(const BoneNumbers& numbers, const BoneBasis& basis, Transform& transform) {
    transform.rotation = turn_of(basis.axes, numbers.angles) * transform.rotation;
    transform.translation += basis.location_to_parent * numbers.location + numbers.rise * basis.up;
    transform.scale = transform.scale.cwiseProduct(numbers.scale);
}

}  // namespace

void apply_poses_and_waves(const Program& program, Clip& clip) {
    std::vector<BoneIndex> driven;
    for (BoneIndex bone = 0; bone < program.skeleton().size(); ++bone) {
        if (program.named.has_any(bone)) driven.push_back(bone);
    }
    std::vector<BoneNumbers> numbers(program.skeleton().size());
    for (const Moment moment : clip.moments()) {
        for (const BoneCurve& curve : program.curves) add_keyed(curve.keys.at(moment), numbers[curve.bone]);
        for (const Wave& wave : program.waves) wave.add(moment.frame, numbers[wave.bone]);
        Pose& pose = clip.at(moment);
        for (const BoneIndex bone : driven)
            apply_numbers(std::exchange(numbers[bone], {}), program.bases[bone], pose[bone]);
    }
}

void carry_detached_feet(const Program& program, const std::optional<Clip>& unposed, Clip& clip) {
    for (const Limb& leg : program.legs) {
        if (!leg.end_is_detached) continue;
        PoseEditor editor(program.skeleton(), clip.poses.front());
        PoseView before(program.skeleton(), program.skeleton().rest_pose());
        for (const Moment moment : clip.moments()) {
            editor.edit(clip.at(moment));
            if (unposed) before.look_at(unposed->at(moment));
            carry_detached_end(editor, leg, before);
        }
    }
}

}  // namespace animspec
