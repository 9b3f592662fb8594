#include "anim/clip.hpp"

#include <random>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("the moving channels are those that leave rest at any one moment") {
    constexpr int kBones = 12;
    const Skeleton skeleton{std::vector<Bone>(kBones)};
    std::mt19937 random(GENERATE(range(0U, 20U)));
    Clip clip{.poses = std::vector<Pose>(6, skeleton.rest_pose()), .snaps = {{3, skeleton.rest_pose()}}};
    const std::vector<Moment> moments = clip.moments();

    // Neither the other sign of a quaternion nor a solver's rounding is motion.
    clip.poses[1][random() % kBones].rotation.coeffs() *= -1;
    clip.poses[2][random() % kBones].translation.x() = 1e-12;
    ChannelSet wanted(kBones);
    for (int change = 0; change < 8; ++change) {
        const auto bone = static_cast<BoneIndex>(random() % kBones);
        const Channel channel = kChannels[random() % kChannels.size()];
        Transform& transform = clip.at(moments[random() % moments.size()])[bone];
        if (channel == Channel::Translation) transform.translation.y() = 0.001;
        if (channel == Channel::Rotation) transform.rotation = turn_about(Vec3::UnitX(), 0.001);
        if (channel == Channel::Scale) transform.scale.z() = 1.001;
        wanted.add(bone, channel);
    }

    const ChannelSet found = moving_channels(skeleton, clip);
    for (BoneIndex bone = 0; bone < kBones; ++bone) {
        for (const Channel channel : kChannels) CHECK(found.has(bone, channel) == wanted.has(bone, channel));
    }
}

}  // namespace animspec::test
