// The bodies, joints and ground at the moment when physics takes over.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "anim/world_turn.hpp"
#include "base/lists.hpp"
#include "motion/ragdoll/ragdoll.hpp"

namespace animspec::ragdoll {
namespace {

constexpr double kSimulatedKg = 70;
/// A solver that works in steps tears joints apart beyond these, in metres and radians a second.
constexpr double kMostSpeed = 30;
constexpr double kMostSpin = 25;
constexpr double kMostStruckSpeed = 6;

Vec3 at_most(const Vec3& vector, double length) {
    return vector.norm() > length ? Vec3(length * vector.normalized()) : vector;
}

double mass_of(const Segment& segment) {
    double mass = 0;
    for (const Piece& piece : segment.pieces) mass += piece.mass;
    return mass;
}

Vec3 centre_of(const Segment& segment, const PoseView& pose) {
    Vec3 moment = Vec3::Zero();
    for (const Piece& piece : segment.pieces) moment += piece.mass * piece.centre.in(pose);
    return moment / mass_of(segment);
}

/// They add up to `kSimulatedKg`. A very light part between heavy ones would let their joints stretch.
std::vector<double> simulated_masses(const std::vector<Segment>& segments) {
    constexpr double kLeastShare = 0.012;
    std::vector<double> masses = collect<double>(segments, mass_of);
    const double least = kLeastShare * std::accumulate(masses.begin(), masses.end(), 0.0);
    for (double& mass : masses) mass = std::max(mass, least);
    const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
    for (double& mass : masses) mass *= kSimulatedKg / total;
    return masses;
}

RigidBody body_of(const Program& program, const Segment& segment, const PoseView& pose, double mass) {
    const double scale = simulated_scale(*program.body);
    RigidBody part{.start = {Quat::Identity(), centre_of(segment, pose) / scale}, .mass = mass};
    double spread = 0;
    for (const Piece& piece : segment.pieces) {
        std::vector<Vec3>& corners = part.pieces.emplace_back();
        const double share = piece.mass / mass_of(segment) / static_cast<double>(piece.corners.size());
        for (const Spot& corner : piece.corners)
            spread +=
                share * corners.emplace_back(corner.in(pose) / scale - part.start.position).squaredNorm();
    }
    // More than a solid has, which steadies the joints of light parts.
    part.inertia = mass * (0.35 * spread + 0.01);
    return part;
}

/// In the standing pose: z runs along the bone, and a turn about x takes it forward, or a foot's toes up.
Quat joint_axes(const Body& body, const Segment& segment) {
    const PoseView standing(body.skeleton(), body.standing.pose);
    const Vec3 along =
        direction_or(segment.end.in(standing)-standing.position(segment.bone), -CharacterSpace::up());
    const Vec3 bend = along.cross(body.space.forward);
    return turn_between(Vec3::UnitZ(), Vec3::UnitX(), along, bend.norm() > 0.5 ? bend : body.space.right());
}

void limit_ball_joint(const Body& body, const Segment& segment, BoneIndex parent, const PoseView& pose,
                      RigidJoint& joint) {
    const auto carried = [&](BoneIndex bone) { return turn_since(body.standing.world, pose, bone); };
    const Build& build = segment.build;
    const Quat axes = joint_axes(body, segment);
    const Vec3 outward = body.standing.world[segment.bone].position - body.standing.world[parent].position;
    const double middle = std::copysign(radians(build.outward_deg), outward.dot(axes * Vec3::UnitX()));
    joint.axes_on_child = carried(segment.bone) * axes;
    joint.axes_on_parent = carried(parent) * axes * turn_about(Vec3::UnitY(), middle);
    joint.low = radians(1) * Vec3(build.forward_deg.low, -build.sideways_deg, -build.twist_deg);
    joint.high = radians(1) * Vec3(build.forward_deg.high, build.sideways_deg, build.twist_deg);

    // A pose that starts beyond the limits widens them, or else becomes their middle: it must not jump.
    const Mat3 turn = (joint.axes_on_parent.conjugate() * joint.axes_on_child).toRotationMatrix();
    const Vec3 angles(std::atan2(-turn(1, 2), turn(2, 2)), std::asin(std::clamp(turn(0, 2), -1.0, 1.0)),
                      std::atan2(-turn(0, 1), turn(0, 0)));
    if (std::abs(angles.y()) > radians(70) || angles.cwiseAbs().maxCoeff() > radians(160)) {
        joint.axes_on_parent = joint.axes_on_child;
        return;
    }
    joint.low = joint.low.cwiseMin(angles);
    joint.high = joint.high.cwiseMax(angles);
}

void limit_hinge(const Segment& segment, const PoseView& pose, RigidJoint& joint) {
    const TwoBones limb = segment.hinge->in_world(pose);
    const Vec3 axis = pose.parent_world(segment.bone).rotation * segment.hinge->hinge_local;
    joint.axes_on_parent = joint.axes_on_child = turn_between(Vec3::UnitX(), axis);
    joint.low.x() = std::min(radians(segment.build.forward_deg.low) - limb.flexion(), 0.0);
    joint.high.x() = std::max(radians(segment.build.forward_deg.high) - limb.flexion(), 0.0);
}

bool is_near_ground(const Program& program, const std::vector<Segment>& segments, const PoseView& pose) {
    return std::any_of(segments.begin(), segments.end(), [&](const Segment& segment) {
        const Vec3 centre = centre_of(segment, pose);
        return centre.y() - program.ground.height_at(centre) < 0.3 * simulated_scale(*program.body);
    });
}

void take_velocities(const Program& program, const std::vector<Segment>& segments, const Clip& clip,
                     std::vector<RigidBody>& bodies) {
    const int frame = std::max(*program.limp_after, 1);
    const PoseView from(program.skeleton(), clip, {frame - 1});
    const PoseView to(program.skeleton(), clip, clip.arrival(frame));
    const bool is_driven = program.root_motion && program.root_motion->kind == RootMotionKind::Velocity;
    const Vec3 drive = is_driven ? program.root_motion->velocity : Vec3::Zero();
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Vec3 step = centre_of(segments[i], to) - centre_of(segments[i], from);
        const Quat turn =
            to.world(segments[i].bone).rotation * from.world(segments[i].bone).rotation.conjugate();
        bodies[i].velocity =
            at_most((step * program.fps + drive) / simulated_scale(*program.body), kMostSpeed);
        bodies[i].spin = at_most(rotation_vector(turn) * program.fps, kMostSpin);
    }
}

/// What is too much for the struck body alone goes to all of them, so the momentum is kept.
void strike(std::vector<RigidBody>& bodies, int struck, const Vec3& kick) {
    const double share = bodies[struck].mass / kSimulatedKg;
    const Vec3 own = at_most(kick / share, kMostStruckSpeed);
    bodies[struck].velocity += own;
    for (RigidBody& part : bodies) part.velocity += kick - share * own;
}

void lay_ground(const Program& program, RigidScene& scene) {
    constexpr int kStepsEachWay = 40;
    const Ground& ground = program.ground;
    const double scale = simulated_scale(*program.body);
    scene.floor = {ground.tilt(), Vec3(0, ground.level / scale, 0)};
    if (ground.stair_rise == 0) return;
    const Vec3 hips = scale * horizontal(scene.bodies.front().start.position);
    const Vec3& way = ground.stairs_direction;
    const double here = std::floor(hips.dot(way) / ground.stair_run) + 0.5;
    const Quat turn = ground.tilt() * turn_between(Vec3::UnitX(), Vec3::UnitY(), way, Vec3::UnitY());
    scene.tread_depth = ground.stair_run / scale;
    for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
        Vec3 middle = across(hips, way) + (here + step) * ground.stair_run * way;
        middle.y() = ground.height_at(middle);
        scene.steps.push_back({turn, middle / scale});
        if (scene.steps.back().position.y() < scene.floor.position.y()) scene.floor.position = middle / scale;
    }
}

}  // namespace

RigidScene scene_of(const Program& program, const Ragdoll& limp, const std::vector<Segment>& segments,
                    const Clip& clip) {
    const PoseView pose(program.skeleton(), clip, {limp.start_frame});
    RigidScene scene{.frame_seconds = 1 / program.fps, .frames = clip.last_frame() - limp.start_frame};
    const bool bears_weight = is_near_ground(program, segments, pose);
    const std::vector<double> masses = simulated_masses(segments);
    for (const Segment& segment : segments) {
        RigidBody& part =
            scene.bodies.emplace_back(body_of(program, segment, pose, masses[scene.bodies.size()]));
        if (segment.parent < 0) continue;
        part.joint = {.parent = segment.parent,
                      .pivot = pose.position(segment.bone) / simulated_scale(*program.body),
                      .friction = segment.build.friction,
                      .buckle = bears_weight ? segment.build.buckle : 0};
        if (segment.hinge) {
            limit_hinge(segment, pose, part.joint);
        } else {
            limit_ball_joint(*program.body, segment, segments[segment.parent].bone, pose, part.joint);
        }
    }
    take_velocities(program, segments, clip, scene.bodies);
    strike(scene.bodies, segment_carrying(program.skeleton(), segments, limp.struck, 0), limp.kick);
    lay_ground(program, scene);
    return scene;
}

}  // namespace animspec::ragdoll
