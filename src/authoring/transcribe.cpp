// Writes a clip down frame by frame, in the bones that other rigs have too.
#include <algorithm>
#include <cmath>

#include "authoring/sheet.hpp"
#include "base/lists.hpp"
#include "body/twist_bones.hpp"

namespace animspec {
namespace {

/// Of all the angles that give one turn, those nearest to the frame before's.
Vec3 nearest_angles(const Vec3& angles, const Vec3& before) {
    const auto unwound = [&before](const Vec3& own) {
        return Vec3(before + (own - before).unaryExpr([](double angle) { return wrap_angle(angle); }));
    };
    const Vec3 plain = unwound(angles);
    const Vec3 other = unwound({angles.x() + kPi, kPi - angles.y(), angles.z() + kPi});
    return (other - before).norm() < (plain - before).norm() ? other : plain;
}

/// The largest round step that is no more than `most`.
double round_step(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return most >= 5 * power ? 5 * power : power;
}

double in_steps(double number, double step) {
    return std::round(number / step) * step;
}

class Transcriber {
public:
    Transcriber(const CompiledClip& clip, const Readout& readout, double tolerance)
        : clip_(clip),
          body_(*clip.rig),
          skeleton_(body_.skeleton()),
          readout_(readout),
          tolerance_(tolerance) {
        for (int frame = 0; frame <= clip.baked.clip.last_frame(); ++frame)
            played_.push_back(clip.baked.clip.pose({frame}));
        written_.assign(played_.size(), clip.program.neutral().pose);
        sheet_.hip_height = in_steps(body_.hip_height, round_step(0.01 * body_.hip_height));
    }

    Sheet sheet() && {
        find_shown_bones();
        for (const Limb& arm : body_.arms) add_shapes(arm);
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (is_shown_[bone]) add_bone(bone);
        }
        for (const int morph : clip_.baked.clip.morphs()) add_morph(morph);
        return std::move(sheet_);
    }

private:
    /// Controls and other bones that move nothing that is seen are left out. A root is left to `root_motion`.
    void find_shown_bones() {
        is_shown_.assign(skeleton_.size(), false);
        std::vector<bool> has_flesh = is_shown_;
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone)
            has_flesh[bone] = !body_.model.carried_vertices(bone).empty();
        const bool is_bare = !contains(has_flesh, true);
        for (BoneIndex bone = skeleton_.size() - 1; bone >= 0; --bone) {
            const bool is_socket = skeleton_[bone].is_joint && skeleton_.children(bone).empty() &&
                                   skeleton_.parent(bone) != kNoBone &&
                                   body_.roles[skeleton_.parent(bone)].value_or(Role{}).part == Part::Hand;
            if (has_flesh[bone] || body_.roles[bone] || is_socket || (is_bare && skeleton_.is_posable(bone)))
                is_shown_[bone] = true;
            if (is_shown_[bone] && skeleton_.parent(bone) != kNoBone)
                is_shown_[skeleton_.parent(bone)] = true;
        }
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (body_.pelvis == kNoBone || bone == body_.pelvis || !skeleton_.carries(bone, body_.pelvis))
                continue;
            is_shown_[bone] = false;
            const auto has_gone = [&](const Pose& pose) {
                return (PoseView(skeleton_, pose).position(bone) -
                        PoseView(skeleton_, played_[0]).position(bone))
                           .norm() > tolerance_;
            };
            sheet_.root_travels =
                sheet_.root_travels || (bone == body_.root && std::ranges::any_of(played_, has_gone));
        }
    }

    void add_shapes(const Limb& arm) {
        if (arm.end == kNoBone || !readout_.nearest_shape(played_[0], arm.side)) return;
        Column column{Column::Kind::Shape, arm.end, name_in_spec(body_, arm.end)};
        for (const Pose& pose : played_)
            column.numbers
                .emplace_back()[static_cast<std::size_t>(readout_.nearest_shape(pose, arm.side)->first)] = 1;
        sheet_.columns.push_back(std::move(column));
    }

    /// How far its turn can move anything.
    double lever_of(BoneIndex bone) const {
        double lever = 0.02 * body_.scale();
        for (BoneIndex below = bone; below < skeleton_.subtree_end(bone); ++below) {
            if (is_shown_[below])
                lever =
                    std::max(lever, (skeleton_.rest_position(below) - skeleton_.rest_position(bone)).norm() +
                                        girth_of(below));
        }
        return lever;
    }

    double girth_of(BoneIndex bone) const {
        return (is_finger(body_.roles[bone].value_or(Role{}).part) ? 0.015 : 0.08) * body_.scale();
    }

    /// A person's spine or neck may have more bones than roles. The next bone with a role takes their turn.
    bool is_between_roles(BoneIndex bone) const {
        if (body_.roles[bone] || body_.is_creature()) return false;
        return std::any_of(body_.roles.begin() + bone, body_.roles.begin() + skeleton_.subtree_end(bone),
                           [](const std::optional<Role>& role) { return role.has_value(); });
    }

    bool is_twist_bone(BoneIndex bone) const {
        return std::ranges::count(body_.twist_bones, bone, &TwistBone::bone) > 0;
    }

    std::vector<Marker> markers_of(BoneIndex bone) const {
        std::vector<Marker> markers{{bone}};
        if (is_between_roles(bone) || is_twist_bone(bone)) return markers;
        const WorldTransform& rest = skeleton_.rest_world()[bone];
        for (int axis = 0; axis < 3; ++axis)
            markers.push_back(
                {bone,
                 rest.point_to_local(rest.position + girth_of(bone) * (rest.rotation * Vec3::Unit(axis)))});
        return markers;
    }

    /// Whether it is near enough to the clip without keys, under parents that are as they were written.
    bool may_rest(const std::vector<Marker>& markers) const {
        for (std::size_t frame = 0; frame < played_.size(); ++frame) {
            const PoseView wanted(skeleton_, played_[frame]);
            const PoseView got(skeleton_, written_[frame]);
            for (const auto& [bone, local] : markers) {
                if ((wanted.world(bone).point_to_world(local) - got.world(bone).point_to_world(local))
                        .norm() > 0.45 * tolerance_)
                    return false;
            }
        }
        return true;
    }

    void find_shape_of(Column& column) const {
        for (std::size_t index = 0;
             index < sheet_.columns.size() && sheet_.columns[index].kind == Column::Kind::Shape; ++index) {
            const auto& fingers =
                readout_.fingers(body_.roles[sheet_.columns[index].index]->side, HandShape::Open);
            const auto own = std::ranges::find(fingers, column.index, &FingerRotation::bone);
            if (own == fingers.end()) continue;
            column.shape_column = static_cast<int>(index);
            column.finger = own - fingers.begin();
        }
    }

    Quat turn_from(const Column& column, std::size_t frame) const {
        if (column.shape_column < 0) return clip_.program.neutral().pose[column.index].rotation;
        const auto shape =
            static_cast<HandShape>(position_in(sheet_.columns[column.shape_column].numbers[frame], 1.0));
        return readout_.fingers(body_.roles[column.index]->side, shape)[column.finger].rotation;
    }

    /// What puts it where the clip has it, under its parent as that was written.
    Transform local_for(BoneIndex bone, std::size_t frame) const {
        const WorldTransform wanted = PoseView(skeleton_, played_[frame]).world(bone);
        const WorldTransform parent = PoseView(skeleton_, written_[frame]).parent_world(bone);
        Transform local = played_[frame][bone];
        if (parent.linear.determinant() == 0) return local;
        local.translation = parent.point_to_local(wanted.position);
        local.rotation = is_between_roles(bone) ? written_[frame][bone].rotation
                                                : parent.rotation.conjugate() * wanted.rotation;
        return local;
    }

    void add_bone(BoneIndex bone) {
        const std::vector<Marker> markers = markers_of(bone);
        sheet_.markers.insert(sheet_.markers.end(), markers.begin(), markers.end());
        const bool is_optional = !has_standard_name(body_, bone);
        if (is_optional && (!skeleton_.is_posable(bone) || (!body_.is_creature() && may_rest(markers))))
            return;
        Column column{Column::Kind::Bone, bone, name_in_spec(body_, bone), is_optional};
        find_shape_of(column);
        const double lever = lever_of(bone);
        const double angle_step = radians(std::min(round_step(degrees(0.3 * tolerance_ / lever)), 1.0));
        const double length_step = round_step(0.15 * tolerance_) * body_.hip_height / sheet_.hip_height;
        Vec3 before = Vec3::Zero();
        for (std::size_t frame = 0; frame < played_.size(); ++frame) {
            written_[frame][bone] = local_for(bone, frame);
            const BoneNumbers own = readout_.numbers(bone, written_[frame][bone], turn_from(column, frame));
            before = frame == 0 ? own.angles : nearest_angles(own.angles, before);
            Column::Numbers& numbers = column.numbers.emplace_back();
            for (int axis = 0; axis < 3; ++axis) {
                numbers[axis] = in_steps(before[axis], angle_step);
                numbers[3 + axis] = in_steps(own.location[axis], length_step);
                numbers[6 + axis] =
                    in_steps(own.scale[axis], std::min(round_step(0.2 * tolerance_ / lever), 0.01));
            }
        }
        sheet_.columns.push_back(std::move(column));
    }

    void add_morph(int morph) {
        const std::string& name = body_.morphs()[morph].name;
        if (std::ranges::any_of(sheet_.columns, [&](const Column& other) {
                return other.kind == Column::Kind::Morph && other.name == name;
            }))
            return;
        Column column{Column::Kind::Morph, morph, name};
        for (int frame = 0; frame < std::ssize(played_); ++frame)
            column.numbers.emplace_back()[0] = in_steps(clip_.baked.clip.morph_offset(morph, {frame}), 0.01);
        sheet_.columns.push_back(std::move(column));
    }

    const CompiledClip& clip_;
    const Body& body_;
    const Skeleton& skeleton_;
    const Readout& readout_;
    double tolerance_;
    std::vector<Pose> played_;
    std::vector<Pose> written_;  ///< As far as bones have been written down, and before any rounding.
    std::vector<bool> is_shown_;

    Sheet sheet_;
};

}  // namespace

Sheet transcribe(const CompiledClip& clip, const Readout& readout, double tolerance) {
    return Transcriber(clip, readout, tolerance).sheet();
}

}  // namespace animspec
