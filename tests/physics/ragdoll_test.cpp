#include <future>

#include "lint/lint.hpp"
#include "physics/simulate.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

const std::string kShoved =
    R"(duration_frames=150, ragdoll=dict(start_frame=10, bone="Chest", impulse=[0, -120, 0]))";

BakedSpec fall(const std::string& keys, const Model& model = builtin_model()) {
    return BakedSpec(keys, model, {}, physics::simulate);
}

TEST_CASE("a collapsing ragdoll's knees give way without lifting its feet") {
    const BakedSpec take = fall("duration_frames=12, ragdoll=dict(start_frame=0)");
    for (int frame = 0; frame <= 12; ++frame) CHECK(take.at("ToeL", frame).z() < 0.07);
}

TEST_CASE("a shoved ragdoll falls backward and rests, with its bones and hinges whole") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take = fall(kShoved, model);
        const double scale = take.rig->scale();
        CHECK(distance(take.at("Head", 10), take.rest("Head")) < 1e-6 * scale);
        CHECK(take.at("Head", 150).y() < take.rest("Head").y() - 0.3 * scale);
        CHECK(take.at("Head", 150).z() < take.rig->ground + 0.4 * scale);
        CHECK(distance(take.at("Head", 140), take.at("Head", 150)) < 0.001 * scale);
        for (int frame = 0; frame <= 150; frame += 5) {
            for (const char* name : {"Head", "HandL", "FootR", "Hips"})
                CHECK(take.at(name, frame).z() > take.rig->ground);
            CHECK(take.pose(frame)[take.bone("LowerLegL")].translation ==
                  take.pose(0)[take.bone("LowerLegL")].translation);
            CHECK(take.program.body->legs[0]
                      .in_world(PoseView(take.rig->skeleton(), take.pose(frame)))
                      .flexion() > radians(-10));
        }
    }
}

TEST_CASE("a ragdoll with a great head lies on the ground, and not in it") {
    Model model = builtin_model();
    const BoneIndex head = recognise_body(model).bone(Part::Head);
    const Vec3 neck = model.skeleton.rest_position(head);
    model.own_vertices = [usual = model.own_vertices, head, neck](BoneIndex bone, std::size_t most) {
        std::vector<Vec3> vertices = usual(bone, most);
        for (Vec3& vertex : vertices) vertex += bone == head ? Vec3(2 * (vertex - neck)) : Vec3::Zero();
        return vertices;
    };
    const BakedSpec take = fall(kShoved, model);
    double lowest = 0;
    for (int frame = 0; frame <= 150; ++frame) {
        const Placement place = placement_of(PoseView(take.rig->skeleton(), take.pose(frame)), head);
        lowest = 2;
        for (const Vec3& vertex : model.own_vertices(head, 1000))
            lowest = std::min(lowest, (place * vertex).y());
        CHECK(lowest > -0.015);
    }
    CHECK(lowest < 0.04);
}

TEST_CASE("a ragdoll that nothing strikes still collapses") {
    CHECK(fall("duration_frames=120, ragdoll={}").at("Head", 120).z() < 0.6);
}

TEST_CASE("a ragdoll in the air keeps its velocity and falls freely") {
    const BakedSpec take = fall(R"(ragdoll=dict(start_frame=15),
        **keyed((0, dict(Hips=dict(location=[0, 0, 5]))), (30, dict(Hips=dict(location=[0, 3, 5])))))");
    const Vec3 flight = take.at("Hips", 30) - take.at("Hips", 15);
    CHECK(distance(flight, Vec3(0, 1.5, -9.81 * 0.5 * 0.5 / 2)) < 0.15);
}

TEST_CASE("a ragdoll's feet neither stand nor set a pace, and its joints may give a little") {
    for (const Model& model : varied_humanoids()) {
        BakedSpec take = fall("ik_hints=dict(feet='ground_contact'), " + kShoved, model);
        CHECK(take.baked.contacts.pace.empty());
        for (const std::vector<bool>& down : take.baked.contacts.down)
            CHECK(std::ranges::count(down, true) == 11);
        lint::check_motion(take.spec, take.program, take.baked, {}, take.diagnostics);
        CHECK(all_said(take.diagnostics).empty());
    }
}

TEST_CASE("ragdolls on several threads fall alike") {
    const BakedSpec take = fall(kShoved);
    const auto last_pose = [&take] {
        Diagnostics unused;
        return bake(take.program, unused).clip.pose({take.program.last_frame});
    };
    auto other = std::async(std::launch::async, last_pose);
    for (const Pose& pose : {last_pose(), other.get()})
        CHECK(pose[take.bone("Hips")].translation == take.pose(150)[take.bone("Hips")].translation);
}

TEST_CASE("a ragdoll that cannot run is refused") {
    CHECK(all_said(fall("loop=True, ragdoll={}").diagnostics).find("cannot loop") != std::string::npos);
    CHECK(fall("ragdoll=dict(start_frame=60)").diagnostics.has(Code::InvalidValue));
    CHECK(fall("ragdoll=dict(impulse=[1e6, 0, 0])").diagnostics.has(Code::InvalidValue));
    CHECK(fall(R"(ragdoll=dict(bone="Nothing"))").diagnostics.has(Code::UnknownBone));
}

}  // namespace
}  // namespace animspec::test
