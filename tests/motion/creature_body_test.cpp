#include "body/folding.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

Model with_bones_changed(Model model, const auto& change) {
    std::vector<Bone> bones = model.skeleton.bones();
    for (std::size_t i = 0; i < bones.size(); ++i) change(bones[i], i);
    model.skeleton = Skeleton(bones);
    return model;
}

Model nameless(const char* rig) {
    return with_bones_changed(builtin_model(rig),
                              [](Bone& bone, std::size_t i) { bone.name = "Bone" + std::to_string(i); });
}

/// Along Z, with a pair of two-bone fins that are its lowest bones.
Model nameless_fish() {
    std::vector<Bone> bones;
    const auto add = [&bones](BoneIndex parent, const Vec3& offset) {
        Bone& bone = bones.emplace_back();
        bone.name = "Bone" + std::to_string(bones.size());
        bone.parent = parent;
        bone.node = static_cast<int>(bones.size()) - 1;
        bone.is_joint = true;
        bone.rest.translation = offset;
        return static_cast<BoneIndex>(bones.size()) - 1;
    };
    const BoneIndex chest = add(kNoBone, {0, 1, 0.8});
    add(chest, {0, 0, 0.7});
    for (const double side : {-1, 1})
        add(add(add(chest, {0.2 * side, -0.1, 0}), {0.2 * side, -0.12, -0.1}), {0.2 * side, -0.12, -0.1});
    BoneIndex tail = chest;
    for (int i = 0; i < 5; ++i) tail = add(tail, {0, 0, -0.5});
    return {.skeleton = Skeleton(bones)};
}

}  // namespace

TEST_CASE("legs, tails and wings are the same bones with names or without") {
    for (const char* rig : {"horse", "bird", "quadruped"}) {
        INFO(rig);
        const Body named = recognise_body(builtin_model(rig));
        const Body plain = recognise_body(nameless(rig));
        REQUIRE(plain.legs.size() == named.legs.size());
        for (std::size_t i = 0; i < named.legs.size(); ++i) CHECK(plain.legs[i].bones == named.legs[i].bones);
        REQUIRE(plain.tails.size() == 1);
        CHECK(plain.tails[0].bones == named.tails.at(0).bones);
        REQUIRE(plain.wings.size() == named.wings.size());
        for (std::size_t i = 0; i < named.wings.size(); ++i)
            CHECK(plain.wings[i].bones == named.wings[i].bones);
    }
}

TEST_CASE("a hock that is called an ankle is no foot") {
    const Body horse = recognise_body(with_bones_changed(builtin_model("horse"), [](Bone& bone, std::size_t) {
        if (const auto at = bone.name.find("cannon"); at != std::string::npos)
            bone.name.replace(at, 6, "ankle");
    }));
    CHECK(horse.skeleton()[horse.legs.at(2).end].name == "leg_back_foot_L");
    CHECK(horse.legs[2].folds.size() == 2);
    CHECK(horse.skeleton()[horse.legs[0].blade].name == "scapula_L");
}

TEST_CASE("fins are no legs, and a snake is not as tall as it is long") {
    CHECK(recognise_body(nameless_fish()).legs.empty());
    CHECK_THAT(recognise_body(builtin_model("snake")).hip_height, near(0.19, 0.02));
}

TEST_CASE("a leg of several joints reaches any span, and each joint bends only its own way") {
    const Body horse = recognise_body(builtin_model("horse"));
    for (const Leg& leg : horse.legs) {
        for (const double share : {1.0, 0.95, 0.8, 0.6}) {
            Pose pose = horse.rest.pose;
            PoseEditor editor(horse.skeleton(), pose);
            const Vec3 target =
                editor.position(leg.upper) + share * leg.reach(editor) * Vec3(0.1, -0.9, 0.3).normalized();
            reach_for(editor, leg, target);
            CHECK((leg.tip(editor) - target).norm() < 1e-5);
            for (const Limb& joint : hinges_in(leg)) CHECK(joint.in_world(editor).flexion() > -1e-6);
        }
    }
}

TEST_CASE("a horse's knee stays straight under a little weight, and folds backward once it is lifted") {
    const Body horse = recognise_body(builtin_model("horse"));
    const Leg& fore = horse.legs[0];
    const auto cannon_at = [&](double lifted) {
        Pose pose = horse.rest.pose;
        PoseEditor editor(horse.skeleton(), pose);
        fold_to_span(editor, fore, 0.93 * fore.reach(editor), lifted);
        return hinges_in(fore).at(1).in_world(editor);
    };
    CHECK_THAT(cannon_at(0).flexion(), near(0, 1e-6));
    CHECK(cannon_at(1).flexion() > radians(20));
    CHECK((cannon_at(1).hinge + horse.space.right()).norm() < 1e-6);
}

}  // namespace animspec::test
