#include "preview/picture/close_up.hpp"

#include <algorithm>

namespace animspec::preview {

void close_in_on_head(const Stage& stage, Camera& camera) {
    const Body& body = stage.body;
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex head = body.bone(Part::Head);
    if (head == kNoBone)
        throw Failure(Code::InvalidValue, "this rig has no head to show a face on",
                      "choose another view, or name the head in \"bone_map\"");
    Eigen::AlignedBox3d seen(Vec3(camera.axes * skeleton.rest_position(head)));
    for (BoneIndex bone = head; bone < skeleton.subtree_end(head); ++bone) {
        // Hair has joints of its own, and may hang to the floor.
        if (bone != head && skeleton[bone].is_joint) continue;
        for (const Vec3& vertex : body.model.carried_vertices(bone)) seen.extend(Vec3(camera.axes * vertex));
    }
    const Vec3 room = 1.2 * seen.sizes().cwiseMax(0.2 * body.scale());
    camera.centre = seen.center();
    camera.scale = std::min(camera.width / room.x(), camera.height / room.y());
    camera.follows = head;
}

Camera carried_camera(const Stage& stage, Camera camera, const WorldPose& pose) {
    const WorldTransform& rest = stage.body.skeleton().rest_world()[camera.follows];
    const WorldTransform& now = pose[camera.follows];
    const Vec3 middle = now.point_to_world(rest.point_to_local(camera.axes.transpose() * camera.centre));
    camera.axes = camera.axes * (rest.rotation * now.rotation.conjugate()).toRotationMatrix();
    camera.centre = camera.axes * middle;
    return camera;
}

}  // namespace animspec::preview
