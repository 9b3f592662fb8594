#include <algorithm>

#include "motion/binder.hpp"
#include "motion/touch/places.hpp"

namespace animspec {
namespace {

/// What is too long to hold by its middle is modelled with its handle at the origin, as a sword is.
Vec3 handle_of(const Eigen::AlignedBox3d& box, const Palm& palm) {
    const bool has_one = box.sizes().maxCoeff() > 2 * palm.length && box.contains(Vec3::Zero());
    return has_one ? Vec3(-box.center()) : Vec3::Zero();
}

int arm_that_ends_in(const Body& body, BoneIndex bone) {
    const auto arm = std::ranges::find(body.arms, bone, &Limb::tip_bone);
    return arm == body.arms.end() || arm->lower == kNoBone ? -1 : static_cast<int>(arm - body.arms.begin());
}

void put_in_holder(Binder& binder, const Name& holder, const Eigen::AlignedBox3d& box, Prop& prop) {
    const std::optional<BoundBone> bound = binder.bone(holder);
    if (!bound) return;
    Prop::Carry carry{bound->bone};
    if (const int arm = arm_that_ends_in(binder.body, bound->bone); arm >= 0) {
        const Palm palm = palm_of(binder.body, arm);
        carry.grip = place_in_fist(palm, prop.half_size, handle_of(box, palm));
    } else {
        const PoseView neutral = binder.program.neutral_view();
        carry.grip = placement_of(neutral, bound->bone).inverse() *
                     Placement{prop.start.turn, neutral.position(bound->bone)};
    }
    prop.starts_held = true;
    prop.carries.push_back(carry);
}

}  // namespace

void bind_props(Binder& binder) {
    for (const auto& [name, written] : binder.spec.props) {
        Eigen::AlignedBox3d box(Vec3::Constant(-0.05), Vec3::Constant(0.05));  // Stands in after a mistake.
        if (written.size) {
            const Vec3 half =
                binder.length(0.5) * Vec3((*written.size)[0], (*written.size)[2], (*written.size)[1]);
            box = {-half, half};
        } else if (written.file && binder.load_prop) {
            box = binder.load_prop(*written.file).value_or(box);
        }
        Prop prop{name.value, name.origin, written.file, box.sizes() / 2};
        prop.start.turn =
            turn_between(Vec3::UnitY(), Vec3::UnitZ(), CharacterSpace::up(), binder.world_vector({0, 1, 0}));
        if (written.at) prop.start.shift = binder.world_vector(*written.at);
        if (written.held_by) put_in_holder(binder, *written.held_by, box, prop);
        binder.program.props.push_back(std::move(prop));
    }
}

std::optional<Volume> volume_in_hand(const Body& body, const Prop& prop, BoneIndex bone,
                                     const Placement& grip) {
    const int arm = arm_that_ends_in(body, bone);
    if (arm < 0) return std::nullopt;
    std::vector<Vec3> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 signs(corner % 2 == 0 ? -1 : 1, corner % 4 < 2 ? -1 : 1, corner < 4 ? -1 : 1);
        corners.push_back(grip * Vec3(signs.cwiseProduct(prop.half_size)));
    }
    Volume volume = make_volume(body, bone, Region::Held, arm, corners);
    volume.prop = prop.name;
    return volume;
}

/// So that they go round the body with their arms.
void bind_held_volumes(Binder& binder) {
    Program& program = binder.program;
    for (const Prop& prop : program.props) {
        if (!prop.is_held_throughout()) continue;
        std::optional<Volume> volume =
            volume_in_hand(binder.body, prop, prop.carries[0].bone, prop.carries[0].grip);
        if (!volume) continue;
        if (!program.laden) program.laden = binder.body.volumes();
        program.laden->parts.push_back(std::move(*volume));
    }
    if (program.laden) pair_parts(binder.body, *program.laden);
}

}  // namespace animspec
