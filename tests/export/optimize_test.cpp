#include "reducing.hpp"
#include "support/catch.hpp"

namespace animspec::test::reducing {
namespace {

std::vector<Track> optimized(const Skeleton& skeleton, const Clip& clip, double tolerance_m) {
    return reduce(skeleton, clip, moving_channels(skeleton, clip),
                  {.tolerance_m = tolerance_m, .optimize = true, .allow_splines = true});
}

/// Against every frame kept, at the frames and at other times between them than the optimiser checks.
double worst_error_at_any_time(const Skeleton& skeleton, const Clip& clip, const std::vector<Track>& tracks) {
    const std::vector<Track> dense = reduced(skeleton, clip, 0);
    double worst = worst_error(skeleton, clip, tracks);
    for (int frame = 0; frame < clip.last_frame(); ++frame) {
        for (const double part : {0.13, 0.4, 0.62, 0.99}) {
            const double seconds = (frame + part) / clip.fps;
            worst = std::max(worst, pose_error(skeleton, sample(skeleton, dense, seconds),
                                               sample(skeleton, tracks, seconds))
                                        .distance_m);
        }
    }
    return worst;
}

/// Bone 1 swings by `radians` either way, once in 60 frames.
Clip swinging(const Skeleton& skeleton, double radians) {
    return clip_of(skeleton, 120, [&](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3(0.6, 0, 0.8), radians * std::sin(2 * kPi * frame / 60 + 1));
    });
}

/// From `frame` on, a third of the bones are turned further.
void add_snap(Clip& clip, int frame, Dice& dice) {
    clip.add_snap(frame);
    for (BoneIndex bone = 1; bone < clip.bone_count(); bone += 3) {
        const Quat turn = dice.rotation();
        for (int later = frame; later <= clip.last_frame(); ++later)
            clip.set_rotation(bone, {later}, clip.local(bone, {later}).rotation * turn);
    }
}

}  // namespace

TEST_CASE("optimising keeps to the tolerance at all times on random trees, and never costs bytes") {
    for (int seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Skeleton skeleton = random_tree(dice, 10);
        Clip clip = waving(skeleton, 30, dice);
        if (seed % 2 == 0) add_snap(clip, 1 + seed, dice);
        if (seed % 3 == 0) add_snap(clip, 30, dice);
        const double tolerance = std::pow(10, dice.between(-5, -2));
        const std::vector<Track> tracks = optimized(skeleton, clip, tolerance);
        CHECK(worst_error_at_any_time(skeleton, clip, tracks) <= tolerance);
        CHECK(key_bytes(tracks) <= key_bytes(reduced(skeleton, clip, tolerance)));
        for (const Track& track : tracks) CHECK(rises_strictly(track.times));
    }
}

TEST_CASE("optimising halves the bytes of smooth motion on scaled and mirrored chains") {
    const Vec3 scale = GENERATE(Vec3(0.01, 0.01, 0.01), Vec3(100, 100, 100), Vec3(-1, 1, 1), Vec3(3, 1, 0.5));
    Dice dice(11);
    const Skeleton skeleton = scaled_chain(6, scale);
    const Clip clip = waving(skeleton, 150, dice);
    const std::vector<Track> tracks = optimized(skeleton, clip, 5e-4);
    CHECK(worst_error_at_any_time(skeleton, clip, tracks) <= 5e-4);
    CHECK(key_bytes(tracks) < key_bytes(reduced(skeleton, clip, 5e-4)) / 2);
}

TEST_CASE("a slow swing is a 16-bit spline whose loop closes") {
    const Skeleton skeleton = scaled_chain(2);
    const Track track = optimized(skeleton, swinging(skeleton, 0.2), 3e-4).at(0);
    CHECK(track.is_16_bit);
    REQUIRE(track.interpolation == Interpolation::CubicSpline);
    for (const float value : track.values)
        CHECK(std::abs(std::remainder(double{value} * kStepsIn16Bits, 1.0)) < 0.01);
    CHECK(Eigen::Vector4f(&track.values[4]) == Eigen::Vector4f(&track.values[track.values.size() - 8]));
}

TEST_CASE("a spline too fast for 16-bit tangents has floats") {
    const Skeleton skeleton = scaled_chain(2);
    Clip clip = clip_of(skeleton, 240, [](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitX(), 0.5 * std::sin(frame * 0.02));
    });
    clip.fps = 600;
    const std::vector<Track> tracks = optimized(skeleton, clip, 1e-4);
    CHECK(tracks[0].interpolation == Interpolation::CubicSpline);
    CHECK_FALSE(tracks[0].is_16_bit);
    CHECK(worst_error_at_any_time(skeleton, clip, tracks) <= 1e-4);
}

TEST_CASE("a tolerance finer than 16 bits keeps floats") {
    const Skeleton skeleton = scaled_chain(5);
    const Clip clip = swinging(skeleton, 0.2);
    const std::vector<Track> tracks = optimized(skeleton, clip, 5e-6);
    CHECK_FALSE(tracks[0].is_16_bit);
    CHECK(worst_error_at_any_time(skeleton, clip, tracks) <= 5e-6);
}

TEST_CASE("tracks that need most frames share one array of times") {
    const Skeleton skeleton = scaled_chain(4);
    Dice dice(2);
    const Clip clip = clip_of(skeleton, 40, [&](int, Pose& pose) {
        for (BoneIndex bone = 1; bone <= 4; ++bone) {
            if (dice.between(0, 1) < 0.6) pose[bone].rotation = turn_about(dice.direction(), 0.1);
        }
    });
    CHECK(key_bytes(optimized(skeleton, clip, 1e-3)) <= 41 * (4 + 4 * 8));
}

TEST_CASE("a track that only snaps becomes steps") {
    const Skeleton skeleton = scaled_chain(2);
    const Clip clip = snapping(skeleton, 20, 7);
    const std::vector<Track> tracks = optimized(skeleton, clip, 1e-4);
    CHECK(tracks[0].interpolation == Interpolation::Step);
    CHECK(sample(skeleton, tracks, 7 / 30.0 - 1e-4)[1].translation.x() == 0);
    CHECK(sample(skeleton, tracks, 7 / 30.0)[1].translation.x() == 1);
}

TEST_CASE("optimising keeps whole turns, however loose the tolerance or fast the turn") {
    const Skeleton skeleton = scaled_chain(1);
    const double per_frame = GENERATE(2 * kPi / 40, 2.5, kPi - 1e-6);
    const Clip clip = clip_of(skeleton, 40, [&](int frame, Pose& pose) {
        pose[1].rotation = turn_about(Vec3::UnitY(), per_frame * frame);
    });
    CHECK(worst_error_at_any_time(skeleton, clip, optimized(skeleton, clip, GENERATE(1e-3, 100.0))) < 0.02);
}

TEST_CASE("with no tolerance, optimising cuts only constant tracks") {
    const Skeleton skeleton = scaled_chain(2);
    const Clip clip = swinging(skeleton, 0.2);
    ChannelSet channels = moving_channels(skeleton, clip);
    channels.add(2, Channel::Rotation);
    const std::vector<Track> tracks = reduce(skeleton, clip, channels, {0, true});
    CHECK(tracks.at(0).values == reduced(skeleton, clip, 0)[0].values);
    CHECK(tracks.at(1).times.size() == 1);
}

TEST_CASE("an optimised clip that barely moves keeps its length") {
    const Skeleton skeleton = scaled_chain(2);
    const Animation animation{"still", optimized(skeleton, swinging(skeleton, 1e-5), 1e-4)};
    CHECK(animation.end_seconds() == 4);
    CHECK(key_count(animation.tracks) == 2);
}

}  // namespace animspec::test::reducing
