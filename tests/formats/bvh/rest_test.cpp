#include "formats/bvh/take.hpp"

namespace animspec::test {
namespace {

Quat z_up() {
    return turn_about(Vec3::UnitX(), kPi / 2);
}

/// The rest pose is the true one, and in each frame every joint has its true place and its true turn from
/// rest.
void check_is(const Asset& asset, const Performance& truth, double metres, double angle_deg) {
    const Skeleton& skeleton = asset.body.skeleton;
    double furthest = 0;
    double widest = 0;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone)
        furthest =
            std::max(furthest, (skeleton.rest_position(bone) - truth.skeleton.rest_position(bone)).norm());
    for (std::size_t frame = 0; frame < truth.frames.size(); frame += 5) {
        const WorldPose world = world_at(asset, 0.1 * static_cast<double>(frame));
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            const Quat turn = world[bone].rotation * skeleton.rest_world()[bone].rotation.conjugate();
            furthest = std::max(furthest, (world[bone].position - truth.frames[frame][bone].position).norm());
            widest = std::max(widest, degrees(angle_between(turn, truth.frames[frame][bone].rotation)));
        }
    }
    CHECK(furthest < metres);
    CHECK(widest < angle_deg);
}

}  // namespace

TEST_CASE("a BVH's up axis, unit and floor are found") {
    const Quat turn = GENERATE(Quat::Identity(), z_up(), turn_about(Vec3::UnitX(), kPi));
    const bool zero_pose_turns_too = GENERATE(false, true);
    Manner manner{.units_per_metre = GENERATE(1.0, 1000.0, 1 / 0.0254)};
    if (zero_pose_turns_too) manner.axes = [&](BoneIndex) { return turn.conjugate(); };
    Performance take = rising();
    take.move_world(turn, turn * Vec3(0, -3, 0));
    check_is(read_bvh(as_bvh(take, manner)), rising(), 1e-3, 0.1);
}

TEST_CASE("a BVH in no usual unit gets an adult's legs") {
    const Skeleton skeleton = read_bvh(as_bvh(rising(false), {.units_per_metre = 7})).body.skeleton;
    CHECK_THAT(skeleton.rest_position(named(skeleton, "LeftUpLeg")).y(), near(0.85, 1e-5));
}

TEST_CASE("a take that starts in a crouch rests upright, whatever its bones' own axes") {
    const Performance truth = rising();
    const auto along_x = [&](BoneIndex bone) {
        const std::vector<BoneIndex>& children = truth.skeleton.children(bone);
        const Vec3 way =
            bone == 0 || children.size() != 1 ? Vec3::UnitY() : truth.skeleton[children[0]].rest.translation;
        return turn_between(Vec3::UnitX(), way);
    };
    const auto anyhow = [](BoneIndex bone) {
        return from_rotation_vector({std::sin(bone + 1) * 2, std::cos(3 * bone), bone % 3 - 1.0});
    };
    Performance take = truth;
    take.move_world(GENERATE(Quat::Identity(), z_up()));
    check_is(read_bvh(as_bvh(take, {.axes = along_x})), truth, 0.02, 2);
    check_is(read_bvh(as_bvh(take, {.all_have_positions = true, .axes = anyhow})), truth, 0.02, 2);
}

TEST_CASE("a person who lies on the floor throughout is not stood up") {
    Performance take = rising();
    take.frames.assign(take.frames.size(), take.frames.back());
    take.move_world(z_up().conjugate(), {0, 0.1, 1});
    check_is(read_bvh(as_bvh(take)), take, 0.101, 0.01);
}

TEST_CASE("a BVH with left-handed axes is not played back to front") {
    Performance take = rising();
    std::vector<Bone> bones = take.skeleton.bones();
    for (Bone& bone : bones) bone.rest.translation.x() *= -1;
    take.skeleton = Skeleton(bones);
    for (WorldPose& world : take.frames) {
        for (WorldTransform& joint : world) {
            joint.position.x() *= -1;
            joint.rotation.vec().tail<2>() *= -1;
        }
    }
    check_is(read_bvh(as_bvh(take)), rising(), 1e-4, 0.01);
}

TEST_CASE("a creature on two legs keeps its level trunk") {
    std::vector<Bone> bones = person().bones();
    for (const char* name : {"Spine", "Chest", "Neck", "Head"}) {
        Vec3& offset = bones[named(person(), name)].rest.translation;
        offset = z_up() * offset;
    }
    const Skeleton bird(bones);
    const Performance take{bird, {3, bird.rest_world()}};
    check_is(read_bvh(as_bvh(take)), take, 1e-4, 0.01);
}

TEST_CASE("hips that a BVH holds at the origin follow the feet") {
    Performance take = rising();
    for (WorldPose& world : take.frames) {
        const Vec3 hips = world[0].position;
        for (WorldTransform& joint : world) joint.position -= hips;
    }
    const Asset asset = read_bvh(as_bvh(take));
    for (const int frame : {0, 10, 30})
        CHECK_THAT(world_at(asset, 0.1 * frame)[0].position.y(),
                   near(rising().frames[frame][0].position.y(), 1e-4));
}

TEST_CASE("a tilted camera is levelled, and a ramp is not") {
    const Performance truth = rising(true, 4);
    Performance tilted = truth;
    tilted.move_world(turn_about(Vec3::UnitX(), radians(15)));
    check_is(read_bvh(as_bvh(tilted)), truth, 0.02, 1);

    Performance on_ramp = truth;
    for (std::size_t frame = 0; frame < on_ramp.frames.size(); ++frame) {
        for (WorldTransform& joint : on_ramp.frames[frame])
            joint.position.y() += 0.03 * static_cast<double>(frame);
    }
    check_is(read_bvh(as_bvh(on_ramp)), on_ramp, 1e-4, 0.01);
}

TEST_CASE("bones that a BVH only moves are turned") {
    Performance take = rising();
    for (WorldPose& world : take.frames) {
        for (WorldTransform& joint : world) joint.rotation.setIdentity();
    }
    check_is(read_bvh(as_bvh(take, {.all_have_positions = true})), rising(), 1e-4, 2);
}

TEST_CASE("legs that a BVH twists at will get their hinges back") {
    Performance take = rising();
    for (WorldPose& world : take.frames) {
        for (const char* name : {"LeftUpLeg", "LeftLeg", "RightUpLeg"})
            world[named(take.skeleton, name)].rotation *= turn_about(Vec3::UnitY(), 2);
    }
    check_is(read_bvh(as_bvh(take)), rising(), 1e-4, 0.1);
}

TEST_CASE("a person with no head and no toes stands up, on flat feet") {
    Performance take = rising(false);
    take.move_world(z_up());
    const Asset asset = read_bvh(
        as_bvh(take, {.units_per_metre = 1000, .axes = [](BoneIndex) { return z_up().conjugate(); }}));
    Performance truth = rising(false);
    for (WorldPose& world : truth.frames) {
        for (const char* name : {"LeftFoot", "RightFoot"})
            world[named(truth.skeleton, name)].rotation.setIdentity();
    }
    check_is(asset, truth, 1e-4, 0.1);
}

}  // namespace animspec::test
