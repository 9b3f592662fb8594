#include "reducing.hpp"
#include "support/catch.hpp"

namespace animspec::test::reducing {

TEST_CASE("reduction uses its tolerance and keeps to it on long chains at any scale") {
    const Vec3 scale =
        GENERATE(Vec3(1, 1, 1), Vec3(0.01, 0.01, 0.01), Vec3(100, 100, 100), Vec3(-1, 1, 1), Vec3(3, 1, 0.5));
    const int length = GENERATE(1, 8, 30);
    Dice dice(length + 3);
    const Skeleton skeleton = scaled_chain(length, scale);
    Clip clip = waving(skeleton, 200, dice);
    for (int frame = 0; frame <= 200; ++frame)
        clip.set_rotation(skeleton.size() - 1, {frame}, turn_about(Vec3::UnitX(), std::sin(frame * 0.02)));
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

TEST_CASE("reduction is as exact far from the origin") {
    std::vector<Bone> bones(2);
    bones[0].rest.translation = Vec3(GENERATE(0.0, 1e6), 0, 0);
    bones[1].parent = 0;
    const Skeleton skeleton(bones);
    const Clip clip = clip_of(skeleton, 90, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitZ(), std::sin(frame * 0.02));
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-4);
    CHECK(worst_error(skeleton, clip, tracks) <= 1e-4);
    CHECK(key_count(tracks) < 25);
}

TEST_CASE("straight motion keeps only its corners") {
    const Skeleton skeleton = scaled_chain(4);
    const Clip clip = clip_of(skeleton, 90, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitX(), 0.005 * std::min(frame, 37));
        pose[3].translation.z() = 0.01 * std::abs(frame - 60);
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-4);
    REQUIRE(tracks.size() == 2);
    CHECK(tracks[0].times == std::vector<float>{0, static_cast<float>(37 / 30.0), 3});
    CHECK(tracks[1].times == std::vector<float>{0, 2, 3});
}

TEST_CASE("noisy tracks that could drop a frame or two keep all, and share their times") {
    const Skeleton skeleton = scaled_chain(10);
    Dice dice(5);
    Clip clip = clip_of(skeleton, 40, [&](int, Pose& pose) {
        for (BoneIndex bone = 1; bone <= 10; ++bone) pose[bone].rotation = turn_about(dice.direction(), 0.1);
    });
    for (BoneIndex bone = 1; bone <= 10; ++bone) {
        const int pause = 3 * bone;
        for (const int frame : {pause - 1, pause + 1})
            clip.set_local(bone, {frame}, clip.local(bone, {pause}));
    }
    CHECK(key_bytes(reduced(skeleton, clip, 1e-4)) == std::size_t{41} * (10 * 16 + 4));
}

TEST_CASE("a twitch of one frame in a long drift is kept, and little else") {
    const int twitch = GENERATE(1, 29, 331, 1237, 1999);
    const Skeleton skeleton = scaled_chain(1);
    const Clip clip = clip_of(skeleton, 2000, [twitch](int frame, Pose& pose) {
        pose[1].translation.x() = 1e-4 * frame + (frame == twitch ? 0.01 : 0);
    });
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-4);
    CHECK(worst_error(skeleton, clip, tracks) < 1e-4);
    CHECK(tracks[0].times.size() <= 6);  // The ends, three for the twitch, and one where a search fell short.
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

TEST_CASE("a long spin keeps its tolerance, its hemisphere and its snap") {
    const Skeleton skeleton = scaled_chain(2);
    const int snap = GENERATE(2047, 2048, 2049);
    Clip clip = snapping(skeleton, 4097, snap);
    for (const Moment moment : clip.moments()) {
        Quat rotation = turn_about(Vec3::UnitY(), 0.01 * moment.frame);
        if (rotation.w() < 0) rotation.coeffs() *= -1;
        clip.set_rotation(2, moment, rotation);
    }
    const std::vector<Track> tracks = reduced(skeleton, clip, 1e-4);
    CHECK(worst_error(skeleton, clip, tracks) < 1e-4);
    CHECK(sample(skeleton, tracks, (snap - 0.01) / clip.fps)[1].translation.x() == 0);
    CHECK(rises_strictly(tracks[0].times));
    const std::vector<float>& values = tracks[1].values;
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

TEST_CASE("a short last step keeps the frames before it in their places") {
    const Skeleton skeleton = scaled_chain(1);
    const Clip clip = clip_of(skeleton, 10, [](int frame, Pose& pose) { pose[1].translation.x() = frame; });
    const std::vector<Track> tracks = reduce(skeleton, clip, moving_channels(skeleton, clip),
                                             {.optimize = GENERATE(false, true), .end_seconds = 9.2 / 30});
    CHECK(tracks[0].times.back() == static_cast<float>(9.2 / 30));
    CHECK_THAT(sample(skeleton, tracks, 9 / 30.0)[1].translation.x(), near(9, 1e-4));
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
    const std::size_t seams_between_windows = frames.first / 2048;
    CHECK(tracks[1].times.size() ==
          (tolerance == 0 ? static_cast<std::size_t>(clip.frame_count()) : 2 + seams_between_windows));
}

TEST_CASE("the tolerance holds for a player that blends rotations by normalised lerp") {
    const Skeleton skeleton = scaled_chain(4);
    const Clip clip = clip_of(skeleton, 60, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitX(), radians(170) * frame / 60);
        pose[2].rotation = turn_about(Vec3::UnitZ(), radians(140) * frame / 60);
    });
    const double tolerance_m = GENERATE(1e-4, 2e-3);
    const bool optimize = GENERATE(false, true);
    const auto tracks = reduce(skeleton, clip, moving_channels(skeleton, clip), {tolerance_m, optimize});
    CHECK(key_count(tracks) < 61);
    for (int frame = 0; frame < 60; ++frame) {
        Pose played = skeleton.rest_pose();
        const auto seconds = static_cast<float>(frame / clip.fps);
        for (const Track& track : tracks) {
            REQUIRE(track.interpolation == Interpolation::Linear);
            const auto next = std::upper_bound(track.times.begin(), track.times.end(), seconds);
            const std::size_t key = next - track.times.begin();
            const double t = (seconds - next[-1]) / (*next - next[-1]);
            played[track.bone].rotation.coeffs() =
                ((1 - t) * track.element(key - 1) + t * track.element(key)).normalized();
        }
        CHECK(pose_error(skeleton, clip.pose({frame}), played).distance_m <= tolerance_m);
    }
}

}  // namespace animspec::test::reducing
