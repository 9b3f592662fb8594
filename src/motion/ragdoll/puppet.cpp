// Poses the skeleton after the simulated bodies.
#include <algorithm>

#include "motion/ragdoll/ragdoll.hpp"

namespace animspec::ragdoll {
namespace {

/// A pose that starts in the ground has this long to come out.
constexpr double kEmergeSeconds = 0.3;

struct Puppet {
    const Program& program;
    const std::vector<Segment>& segments;
    const RigidScene& scene;
    PoseView start;

    /// The solver's joints give a little, so a hinge is put back on its axis and inside its range.
    void bend_hinge(std::size_t index, const std::vector<RigidPlace>& places, PoseEditor& pose) const {
        const Segment& segment = segments[index];
        const RigidJoint& joint = scene.bodies[index].joint;
        const Quat turn = places[segment.parent].rotation.conjugate() * places[index].rotation;
        const double angle =
            std::clamp(twist_angle(turn, joint.axes_on_child * Vec3::UnitX()), joint.low.x(), joint.high.x());
        pose.set_local_rotation(
            segment.bone, turn_about(segment.hinge->hinge_local, angle) * start.local(segment.bone).rotation);
    }

    void follow(const std::vector<RigidPlace>& places, PoseEditor& pose) const {
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const BoneIndex bone = segments[i].bone;
            const BoneIndex above = i == 0 ? kNoBone : segments[segments[i].parent].bone;
            const bool hangs = above != kNoBone && program.skeleton().carries(above, bone);
            if (hangs && segments[i].hinge) {
                bend_hinge(i, places, pose);
            } else {
                pose.set_world_rotation(bone, places[i].rotation * start.world(bone).rotation);
            }
            if (hangs) continue;
            const Vec3 place = i == 0 ? hips_at(places[0])
                                      : pose.world(above).point_to_world(
                                            start.world(above).point_to_local(start.position(bone)));
            pose.move(bone, place - pose.position(bone));
        }
    }

    Vec3 hips_at(const RigidPlace& place) const {
        const double scale = simulated_scale(*program.body);
        return scale * place.position +
               place.rotation * (start.position(segments[0].bone) - scale * scene.bodies[0].start.position);
    }

    /// How far the lowest part is in the ground.
    double depth(const PoseView& pose) const {
        double deepest = 0;
        const double rounding = kRigidRounding * simulated_scale(*program.body);
        for (const Segment& segment : segments) {
            for (const Piece& piece : segment.pieces) {
                for (const Spot& corner : piece.corners) {
                    const Vec3 point = corner.in(pose);
                    deepest = std::max(deepest, program.ground.height_at(point) - point.y() + rounding);
                }
            }
        }
        return deepest;
    }
};

}  // namespace

void go_limp(const Program& program, const Ragdoll& limp, const Simulator& simulator, Clip& clip) {
    const int first = limp.start_frame;
    std::vector<Segment> segments = segments_of(program);
    add_flesh(program, PoseView(program.skeleton(), clip, {first}), segments);
    const RigidScene scene = scene_of(program, limp, segments, clip);
    const RigidMotion motion = simulator(scene);
    clip.drop_snaps_after(first);

    const Puppet puppet{program, segments, scene, PoseView(program.skeleton(), clip, {first})};
    const double first_depth = puppet.depth(puppet.start);
    PoseEditor pose(program.skeleton(), clip);
    for (int since = 1; since <= scene.frames; ++since) {
        const bool moves = since <= static_cast<int>(motion.size());
        clip.set_pose({first + since}, clip.pose({moves ? first : first + since - 1}));
        if (!moves) continue;
        std::vector<RigidPlace> places = motion[since - 1];
        pose.go_to({first + since});
        puppet.follow(places, pose);
        const double allowed = first_depth * (1 - smoothstep(since / program.fps / kEmergeSeconds));
        const double lift = puppet.depth(pose) - allowed;
        if (lift <= 0) continue;
        places[0].position.y() += lift / simulated_scale(*program.body);
        puppet.follow(places, pose);
    }
}

}  // namespace animspec::ragdoll
