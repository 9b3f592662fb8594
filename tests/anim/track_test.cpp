#include "anim/track.hpp"

#include <cmath>

#include "anim/resample.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

Transform sampled(const Track& track, double seconds) {
    Transform transform;
    sample(track, seconds, transform);
    return transform;
}

}  // namespace

TEST_CASE("a linear track interpolates between its keys and holds beyond them") {
    const Track track{0, Channel::Translation, Interpolation::Linear, {1, 3}, {2, 0, 0, 6, 0, 0}};
    CHECK(sampled(track, 0).translation.x() == 2);
    CHECK(sampled(track, 1.5).translation.x() == 3);
    CHECK(sampled(track, 9).translation.x() == 6);
}

TEST_CASE("a step lands on its frame even where the key's time was rounded up") {
    const Track track{0, Channel::Scale, Interpolation::Step, {0, 0.1F}, {1, 1, 1, 2, 2, 2}};
    CHECK(sampled(track, 0.099).scale.x() == 1);
    CHECK(sampled(track, 0.1).scale.x() == 2);
}

TEST_CASE("a spline's jump is found by its values, not its tangents") {
    Track track{
        0, Channel::Translation, Interpolation::CubicSpline, {0, 0.99999F, 1}, std::vector<float>(27)};
    track.values[6] = 5;
    CHECK(jump_frames({"level", {track}}, 30).empty());
    track.values[21] = 1;
    CHECK(jump_frames({"jumping", {track}}, 30) == std::set{30});
}

TEST_CASE("a rotation takes the short way between keys of opposite sign") {
    const float half = std::sqrt(0.5F);
    const Track track{0, Channel::Rotation, Interpolation::Linear, {0, 1}, {0, 0, 0, 1, -half, 0, 0, -half}};
    CHECK_THAT(angle_between(sampled(track, 0.25).rotation, turn_about(Vec3::UnitX(), kPi / 8)),
               near(0, 1e-7));
}

TEST_CASE("a cubic spline reproduces a cubic") {
    // x = t^3 from 1 to 3, with tangents of 99 where they must not be read.
    const Track track{0,
                      Channel::Translation,
                      Interpolation::CubicSpline,
                      {1, 3},
                      {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}};
    for (const double t : {1.0, 1.5, 2.25, 3.0})
        CHECK_THAT(sampled(track, t).translation.x(), near(t * t * t, 1e-9));
}

TEST_CASE("a channel without a track is at rest") {
    const Skeleton skeleton({Bone{.rest = {.translation = Vec3(0, 1, 0)}}});
    const Pose pose = sample(skeleton, {{0, Channel::Scale, Interpolation::Linear, {0}, {2, 2, 2}}}, 1);
    CHECK(pose[0].translation == Vec3(0, 1, 0));
    CHECK(pose[0].scale == Vec3(2, 2, 2));
}

TEST_CASE("an animation spans all its tracks") {
    const Animation animation{"late", {{.times = {1, 2}}, {.times = {1.5, 4}}}};
    CHECK(animation.start_seconds() == 1);
    CHECK(animation.end_seconds() == 4);
}

}  // namespace animspec::test
