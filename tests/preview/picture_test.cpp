#include "preview/picture/captions.hpp"
#include "support/catch.hpp"
#include "support/humanoid.hpp"

namespace animspec::preview {
namespace {

Subject still_subject() {
    return {.rig = std::make_shared<const Body>(recognise_body(test::scrambled_humanoid()))};
}

/// A card that faces the front camera, `ahead` of the character.
Primitive card(const Body& rig, double ahead, double half_side, const std::array<double, 4>& colour) {
    Primitive surface{.triangles = {0, 1, 2, 0, 2, 3}, .binds = {{0}}, .material = {.colour = colour}};
    for (const Vec3& corner : {Vec3(1, 0, -1), Vec3(-1, 0, -1), Vec3(-1, 0, 1), Vec3(1, 0, 1)}) {
        const Vec3 world = rig.space.to_world(half_side * corner + Vec3(0, ahead, rig.ground + 1));
        const Vec3 local = rig.skeleton().rest_world()[0].point_to_local(world);
        for (int axis = 0; axis < 3; ++axis) surface.positions.push_back(static_cast<float>(local[axis]));
    }
    return surface;
}

/// 0, 1 or 2 for red, green or blue.
std::ptrdiff_t strongest_channel_in_middle(const Subject& subject, const Scene& scene, Viewpoint view) {
    const Animation none;
    const Image image =
        draw_views(set_stage(subject, scene, none, {.views = {view}, .width = 48}), 0).front();
    const std::uint8_t* pixel = &image.bytes[image.offset(image.width / 2, image.height / 2)];
    return std::max_element(pixel, pixel + 3) - pixel;
}

}  // namespace

TEST_CASE("The nearest surface that faces the camera and is not cut out is seen") {
    const Subject subject = still_subject();
    Scene scene{{card(*subject.rig, 0.1, 0.5, {1, 0, 0, 0.4}), card(*subject.rig, 0, 1, {0, 1, 0, 1})}};
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Front) == 0);
    scene.surfaces[0].material.double_sided = true;
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Back) == 0);
    scene.surfaces[1].material.double_sided = true;
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Back) == 1);
    scene.surfaces[0].material.alpha_cutoff = 0.5;
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Front) == 1);
}

TEST_CASE("A texture colours its surface, and one that cannot be decoded is left out") {
    const Subject subject = still_subject();
    Scene scene{{card(*subject.rig, 0, 1, {0.8, 1, 0.8, 1})}, {encode_png(blank_image(2, 2, {1, 0, 0}))}};
    scene.surfaces[0].material.image = 0;
    scene.surfaces[0].uvs = {0, 0, 3, 0, 3, -3, 0, -3};
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Front) == 0);
    scene.images[0] = "no image";
    CHECK(strongest_channel_in_middle(subject, scene, Viewpoint::Front) == 1);
}

TEST_CASE("Every camera holds the whole of a clip that travels") {
    Subject subject = still_subject();
    subject.clips = {{.last_frame = 30}};
    const Animation leap{
        .tracks = {{0, Channel::Translation, Interpolation::Linear, {0, 1}, {0, 0, 0, 9, 3, -7}}}};
    const Scene no_mesh;
    const Stage stage = set_stage(
        subject, no_mesh, leap, {.views = {Viewpoint::Front, Viewpoint::Side, Viewpoint::Top}, .width = 100});
    for (const Camera& camera : stage.cameras) {
        for (const double frame : {0, 30}) {
            const Spot head = camera.project(stage.pose_at(frame)[subject.rig->bone(Part::Head)].position -
                                             stage.pan_at(frame));
            CHECK_THAT(head.x, test::near(camera.width / 2.0, camera.width / 2.0));
            CHECK_THAT(head.y, test::near(camera.height / 2.0, camera.height / 2.0));
        }
    }
}

TEST_CASE("A frame on which a phase arrives at its pose has that phase's name") {
    const ClipNotes notes{.phases_arrive = true,
                          .phases = {{"ready", "", 0, 0}, {"strike", "", 0, 8}, {"pass", "", 8, 16}}};
    CHECK(phase_at(notes, 0) == "ready");
    CHECK(phase_at(notes, 8) == "strike");
    CHECK(phase_at(notes, 9) == "pass");
}

TEST_CASE("A phase that spans the clip does not hide the others' names") {
    const ClipNotes notes{.phases = {{"strike", "", 0, 8}, {"pass", "", 8, 16}, {"feet", "", 0, 16}}};
    CHECK(phase_at(notes, 4) == "strike");
    CHECK(phase_at(notes, 8) == "pass");
}

TEST_CASE("Columns are spread evenly, and do not repeat a loop's first pose") {
    CHECK(spread_frames({.last_frame = 12}, 4) == std::vector{0, 4, 8, 12});
    CHECK(spread_frames({.last_frame = 12, .loop = true}, 4) == std::vector{0, 3, 6, 9});
    CHECK(spread_frames({.last_frame = 2}, 8) == std::vector{0, 1, 2});
}

}  // namespace animspec::preview
