#include "animspec/solve/reduce.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "animspec/anim/error.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test::reducing {
namespace {

/// An armature node with `scale`, and under it a chain whose bones are 20 cm long in the world.
Skeleton scaled_chain(int length, const Vec3& scale = Vec3::Ones()) {
    std::vector<Bone> bones(length + 1);
    bones[0].rest.scale = scale;
    for (int i = 1; i <= length; ++i) {
        bones[i].parent = i - 1;
        bones[i].rest.translation = Vec3(0, 0.2 / std::abs(scale.y()), 0);
    }
    return Skeleton(bones);
}

Skeleton random_tree(Dice& dice, int size) {
    std::vector<Bone> bones(size);
    for (int i = 1; i < size; ++i) {
        BoneIndex parent = i - 1;
        while (parent > 0 && dice.between(0, 1) < 0.25) parent = bones[parent].parent;
        bones[i].parent = parent;
        bones[i].rest = {dice.rotation(), dice.point(0.3)};
        if (dice.between(0, 1) < 0.15) bones[i].rest.scale = Vec3(-1.3, 0.8, 1);
    }
    return Skeleton(bones);
}

Clip clip_of(const Skeleton& skeleton, int last_frame, const std::function<void(int, Pose&)>& pose_at) {
    Clip clip;
    clip.poses.assign(last_frame + 1, skeleton.rest_pose());
    for (int frame = 0; frame <= last_frame; ++frame) pose_at(frame, clip.poses[frame]);
    return clip;
}

/// Slow waves on most rotations and on some translations and scales.
Clip waving(const Skeleton& skeleton, int last_frame, Dice& dice) {
    Clip clip = clip_of(skeleton, last_frame, [](int, Pose&) {});
    for (BoneIndex bone = 1; bone < skeleton.size(); ++bone) {
        const Vec3 axis = dice.direction();
        const double rate = dice.between(0.005, 0.04);
        const double phase = dice.between(0, 6);
        const double kind = dice.between(0, 1);
        for (int frame = 0; frame <= last_frame; ++frame) {
            const double wave = std::sin(rate * frame + phase);
            Transform& local = clip.poses[frame][bone];
            if (kind < 0.7) local.rotation *= turn_about(axis, 0.2 * wave);
            if (kind < 0.15) local.translation += 0.2 * wave * local.translation.norm() * axis;
            if (kind > 0.6 && kind < 0.8) local.scale += 0.1 * wave * axis;
        }
    }
    return clip;
}

std::vector<Track> reduced(const Skeleton& skeleton, const Clip& clip, double tolerance_m) {
    return reduce(skeleton, clip, moving_channels(skeleton, clip), {tolerance_m});
}

double worst_error(const Skeleton& skeleton, const Clip& clip, const std::vector<Track>& tracks) {
    double worst = 0;
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        const Pose played = sample(skeleton, tracks, static_cast<float>(frame / clip.fps));
        worst = std::max(worst, pose_error(skeleton, clip.poses[frame], played).distance_m);
    }
    return worst;
}

std::size_t key_count(const std::vector<Track>& tracks) {
    std::size_t count = 0;
    for (const Track& track : tracks) count += track.times.size();
    return count;
}

bool rises_strictly(const std::vector<float>& times) {
    return std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end();
}

/// Bone 1 steps 1 m sideways at `snap_frame`, while bone 2 turns steadily.
Clip snapping(const Skeleton& skeleton, int last_frame, int snap_frame) {
    Clip clip = clip_of(skeleton, last_frame, [&](int frame, Pose& pose) {
        pose[1].translation.x() = frame >= snap_frame ? 1 : 0;
        pose[2].rotation = turn_about(Vec3::UnitZ(), 1.0 * frame / last_frame);
    });
    clip.snaps.push_back({snap_frame, clip.poses[snap_frame]});
    clip.snaps[0].before[1].translation.x() = 0;
    return clip;
}

}  // namespace

TEST_CASE("reduction uses its tolerance and keeps to it on long chains at any scale") {
    const Vec3 scale =
        GENERATE(Vec3(1, 1, 1), Vec3(0.01, 0.01, 0.01), Vec3(100, 100, 100), Vec3(-1, 1, 1), Vec3(3, 1, 0.5));
    const int length = GENERATE(1, 8, 30);
    Dice dice(length + 3);
    const Skeleton skeleton = scaled_chain(length, scale);
    Clip clip = waving(skeleton, 200, dice);
    for (int frame = 0; frame <= 200; ++frame)
        clip.poses[frame].back().rotation = turn_about(Vec3::UnitX(), std::sin(frame * 0.02));
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-3);
    const double error = worst_error(skeleton, clip, tracks);
    CHECK(error <= 1e-3);
    CHECK(error > 0.6e-3);
    CHECK(key_count(tracks) < tracks.size() * 201 / 2);
}

TEST_CASE("reduction keeps to its tolerance on random trees") {
    for (int seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Skeleton skeleton = random_tree(dice, 20);
        const Clip clip = waving(skeleton, 60, dice);
        const double tolerance = std::pow(10, dice.between(-5, -1));
        CHECK(worst_error(skeleton, clip, reduced(skeleton, clip, tolerance)) <= tolerance);
    }
}

TEST_CASE("reduction keeps to its tolerance through a scale of zero") {
    const Skeleton skeleton = scaled_chain(3);
    const Clip clip = clip_of(skeleton, 60, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitX(), std::sin(frame * 0.02));
        pose[2].scale = Vec3::Constant(smoothstep((frame - 20) / 30.0));
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-3);
    CHECK(worst_error(skeleton, clip, tracks) <= 1e-3);
    CHECK(tracks[1].times[1] == static_cast<float>(20 / 30.0));
}

TEST_CASE("straight motion keeps only its corners") {
    const Skeleton skeleton = scaled_chain(4);
    const Clip clip = clip_of(skeleton, 90, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitX(), 0.02 * std::min(frame, 37));
        pose[3].translation.z() = 0.01 * std::abs(frame - 60);
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-4);
    REQUIRE(tracks.size() == 2);
    CHECK(tracks[0].times == std::vector<float>{0, static_cast<float>(37 / 30.0), 3});
    CHECK(tracks[1].times == std::vector<float>{0, 2, 3});
}

TEST_CASE("a full turn survives any tolerance and any signs") {
    const Skeleton skeleton = scaled_chain(1);
    const Clip clip = clip_of(skeleton, 40, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitY(), 2 * kPi * frame / 40);
        if (frame % 3 == 0) pose[1].rotation.coeffs() *= -1;
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, GENERATE(0.0, 1e-4, 100.0));
    CHECK(worst_error(skeleton, clip, tracks) < 1e-6);
    const std::vector<float>& values = tracks[0].values;
    for (std::size_t i = 4; i < values.size(); i += 4)
        CHECK(Eigen::Vector4f(&values[i]).dot(Eigen::Vector4f(&values[i - 4])) > 0.49F);
}

TEST_CASE("a loop's ends are kept exactly") {
    const Skeleton skeleton = scaled_chain(1);
    const Clip clip = clip_of(skeleton, 50, [](int frame, Pose& pose) {
        pose[1].translation.x() = std::cos(2 * kPi * frame / 50);
    });
    const Track track = reduced(skeleton, clip, 0.05)[0];
    CHECK(track.times.front() == 0);
    CHECK(track.times.back() == static_cast<float>(50 / 30.0));
    CHECK(track.values.front() == 1);
    CHECK(track.values[track.values.size() - 3] == 1);
}

TEST_CASE("constant channels keep their tracks, and the clip its length") {
    const Skeleton skeleton = scaled_chain(2);
    const Clip clip =
        clip_of(skeleton, 45, [](int, Pose& pose) { pose[1].rotation = turn_about(Vec3::UnitX(), 0.5); });
    ChannelSet channels = moving_channels(skeleton, clip);
    channels.add(2, Channel::Scale);
    const Animation animation{"held", reduce(skeleton, clip, channels, {})};
    REQUIRE(animation.tracks.size() == 2);
    CHECK(animation.start_seconds() == 0);
    CHECK(animation.end_seconds() == 1.5);
    CHECK(worst_error(skeleton, clip, animation.tracks) < 1e-7);
    CHECK(key_count(reduce(skeleton, clip, channels, {0})) == 2 * 46);
}

TEST_CASE("a clip of one frame has one key") {
    const Skeleton skeleton = scaled_chain(1);
    const Clip clip = clip_of(skeleton, 0, [](int, Pose& pose) { pose[1].scale *= 2; });
    CHECK(reduced(skeleton, clip, GENERATE(0.0, 1e-4))[0].times == std::vector<float>{0});
}

TEST_CASE("a snap holds until just before its frame and lands on it") {
    const auto frames =
        GENERATE(std::pair(20, 1), std::pair(20, 7), std::pair(20, 20), std::pair(60000, 59999));
    const Skeleton skeleton = scaled_chain(2);
    const Clip clip = snapping(skeleton, frames.first, frames.second);
    const double tolerance = GENERATE(0.0, 1e-4, 10.0);
    const std::vector<Track> tracks = reduced(skeleton, clip, tolerance);
    const std::vector<float>& times = tracks[0].times;
    const double seconds = frames.second / clip.fps;
    CHECK(rises_strictly(times));
    const auto snap =
        std::partition_point(times.begin(), times.end(), [&](float time) { return time <= seconds; }) - 1;
    CHECK(std::nextafter(*snap, 1e9F) > seconds);
    CHECK(static_cast<double>(snap[0]) - snap[-1] >= 1e-5);
    CHECK(sample(skeleton, tracks, seconds - 1e-3)[1].translation.x() == 0);
    CHECK(sample(skeleton, tracks, seconds)[1].translation.x() == 1);
    // The track that does not jump gets no hold.
    CHECK(tracks[1].times.size() == (tolerance == 0 ? clip.poses.size() : 2));
}

}  // namespace animspec::test::reducing
