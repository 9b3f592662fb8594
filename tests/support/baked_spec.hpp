#pragma once

#include <memory>

#include "body/builtin.hpp"
#include "body/lookup.hpp"
#include "motion/bake.hpp"
#include "motion/bind.hpp"
#include "support/humanoid.hpp"
#include "support/specs.hpp"

namespace animspec::test {

inline Model builtin_model(std::string_view name = "humanoid") {
    const Mannequin mannequin = builtin_rig(name).value();
    const auto vertices = [surfaces = mannequin.surfaces](BoneIndex bone, std::size_t /*most*/) {
        std::vector<Vec3> carried;
        for (const Surface& surface : surfaces) {
            for (const SkinnedVertex& vertex : surface.vertices) {
                if (vertex.bones[0] == bone)
                    carried.emplace_back(vertex.position[0], vertex.position[1], vertex.position[2]);
            }
        }
        return carried;
    };
    return {.skeleton = mannequin.skeleton, .own_vertices = vertices};
}

/// Humanoids with other headings, units, bone axes and rest poses.
inline std::vector<Model> varied_humanoids() {
    return {builtin_model(), scrambled_humanoid({1, 180, 0.01}),
            scrambled_humanoid({2, 90, 100}, {45, 20, 0.02})};
}

/// A spec that has been baked on a rig, to be measured in character space.
struct BakedSpec {
    Diagnostics diagnostics;
    Spec spec;
    std::shared_ptr<const Body> rig;
    Program program;
    Baked baked;
    std::vector<Pose> poses;

    /// `keys` are as for `spec_text`.
    explicit BakedSpec(const std::string& keys, const Model& model = builtin_model(),
                       const ClipLoader& loader = {}, const Simulator& simulator = {})
        : spec(decode_specs(evaluated(spec_text(keys)), "clip", diagnostics).at(0)),
          rig(std::make_shared<Body>(
              recognise_body(model, bind_overrides(spec, model.skeleton, diagnostics)))),
          program(animspec::bind(spec, *rig, diagnostics, loader, simulator)) {
        if (!diagnostics.has_errors()) baked = bake(program, diagnostics);
        for (int frame = 0; frame <= baked.clip.last_frame(); ++frame)
            poses.push_back(baked.clip.pose({frame}));
    }

    BoneIndex bone(std::string_view name) const {
        const BoneMatch match = find_bone(*rig, name);
        if (match.kind != BoneMatch::Kind::Found) FAIL(match.message);
        return match.bone;
    }

    const Pose& pose(int frame) const {
        if (poses.empty()) FAIL(all_said(diagnostics));
        return poses.at(frame);
    }

    WorldTransform world(std::string_view name, int frame) const {
        return PoseView(rig->skeleton(), pose(frame)).world(bone(name));
    }
    Vec3 at(std::string_view name, int frame) const {
        return rig->space.to_character(world(name, frame).position);
    }
    Vec3 rest(std::string_view name) const {
        return rig->space.to_character(rig->skeleton().rest_position(bone(name)));
    }

    /// Where a direction that is glued to a bone at rest points.
    Vec3 carried(std::string_view name, const Vec3& direction, int frame) const {
        const Quat turn =
            world(name, frame).rotation * rig->skeleton().rest_world()[bone(name)].rotation.conjugate();
        return rig->space.to_character(turn * rig->space.to_world(direction));
    }

    /// Degrees that a bone has turned from rest about its pitch axis.
    double pitch(std::string_view name, int frame) const {
        const Quat turn =
            pose(frame)[bone(name)].rotation * rig->skeleton()[bone(name)].rest.rotation.conjugate();
        return degrees(twist_angle(turn, program.bases[bone(name)].axes.pitch));
    }

    /// The furthest that a bone moves from one frame to the next.
    double largest_step(std::string_view name) const {
        double largest = 0;
        for (int frame = 0; frame < baked.clip.last_frame(); ++frame)
            largest = std::max(largest, (at(name, frame + 1) - at(name, frame)).norm());
        return largest;
    }
};

inline const Vec3 kRight = Vec3::UnitX();
inline const Vec3 kForward = Vec3::UnitY();
inline const Vec3 kUp = Vec3::UnitZ();

inline double distance(const Vec3& a, const Vec3& b) {
    return (a - b).norm();
}

}  // namespace animspec::test
