#include "anim/clip.hpp"

#include <random>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("the moving channels are those that leave rest at any one moment") {
    constexpr int kBones = 12;
    const Skeleton skeleton{std::vector<Bone>(kBones)};
    std::mt19937 random(GENERATE(range(0U, 20U)));
    Clip clip(skeleton.rest_pose(), 5);
    clip.add_snap(3);
    const std::vector<Moment> moments = clip.moments();

    // Neither the other sign of a quaternion nor a solver's rounding is motion.
    clip.set_rotation(1, {1}, Quat(-1, 0, 0, 0));
    clip.set_local(2, {2}, {.translation = Vec3(1e-12, 0, 0)});
    ChannelSet wanted(kBones);
    for (int change = 0; change < 8; ++change) {
        const auto bone = static_cast<BoneIndex>(random() % kBones);
        const Channel channel = kChannels[random() % kChannels.size()];
        const Moment moment = moments[random() % moments.size()];
        Transform transform = clip.local(bone, moment);
        if (channel == Channel::Translation) transform.translation.y() = 0.001;
        if (channel == Channel::Rotation) transform.rotation = turn_about(Vec3::UnitX(), 0.001);
        if (channel == Channel::Scale) transform.scale.z() = 1.001;
        clip.set_local(bone, moment, transform);
        wanted.add(bone, channel);
    }

    const ChannelSet found = moving_channels(skeleton, clip);
    for (BoneIndex bone = 0; bone < kBones; ++bone) {
        for (const Channel channel : kChannels) CHECK(found.has(bone, channel) == wanted.has(bone, channel));
    }
}

TEST_CASE("a clip stores only the channels that change, and both sides of a snap") {
    Clip clip(Pose(2), 4);
    clip.set_local(0, {1}, {});
    clip.set_local(1, {2}, {.translation = Vec3::UnitX()});
    clip.add_snap(2);
    clip.add_snap(0);
    CHECK(clip.snaps() == std::vector{2});
    CHECK(clip.local(1, {2, true}).translation == Vec3::UnitX());
    clip.set_local(1, {2, true}, {.scale = Vec3::Zero()});
    CHECK(clip.local(1, {2}) == Transform{.translation = Vec3::UnitX()});
    CHECK(clip.local(1, {2, true}) == Transform{.scale = Vec3::Zero()});
    CHECK(clip.local(1, {3, true}) == Transform{});
    CHECK_FALSE(clip.may_vary(0, Channel::Translation));
    CHECK_FALSE(clip.may_vary(1, Channel::Rotation));
}

}  // namespace animspec::test
