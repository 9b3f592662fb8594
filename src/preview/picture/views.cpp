// One frame of a clip, as each camera sees it.
#include "preview/picture/close_up.hpp"
#include "preview/picture/floor.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

void draw_paths(Canvas& canvas, const Stage& stage, const Camera& camera, const WorldPose& pose) {
    const auto pixel = static_cast<float>(stage.samples);
    // A joint lies inside its limb, and must not count as hidden by it.
    const Vec3 nearer = -0.05 * stage.figure_size * camera.axes.row(2).transpose();
    for (const LimbPath& path : stage.paths) {
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            canvas.line(camera.project(path.points[i - 1] + nearer), camera.project(path.points[i] + nearer),
                        0.65F * pixel, path.colour);
        }
        const Spot now = camera.project(pose[path.bone].point_to_world(path.offset) + nearer);
        canvas.line(now, now, 2.2F * pixel, path.colour);
    }
}

/// A diamond over everything, which shrinks as the target lets go.
void draw_targets(Canvas& canvas, const Stage& stage, const Camera& camera, double frame) {
    const auto pixel = static_cast<float>(stage.samples);
    for (const TargetTrail& target : stage.notes.targets) {
        if (target.points.empty()) continue;
        const auto at = std::min<std::size_t>(std::lround(frame), target.points.size() - 1);
        if (!(target.weights[at] > 0)) continue;
        const Spot centre = camera.project(target.points[at]);
        const float reach = pixel * static_cast<float>(3 + 3 * target.weights[at]);
        for (const float across : {-reach, reach}) {
            for (const float down : {-reach, reach}) {
                canvas.line({centre.x + across, centre.y, -Canvas::kFar},
                            {centre.x, centre.y + down, -Canvas::kFar}, 0.75F * pixel, theme::kTarget);
            }
        }
    }
}

}  // namespace

std::vector<Image> draw_views(const Stage& stage, double frame) {
    const WorldPose pose = stage.pose_at(frame);
    const std::vector<PosedSurface> mesh = pose_surfaces(stage.scene.surfaces, pose, stage.face_at(frame));
    const std::vector<PosedSurface> bones = pose_surfaces(stage.bones, pose);
    const std::vector<PosedSurface> volumes = pose_surfaces(stage.volumes, pose);
    const std::vector<PosedSurface>& stand_in = volumes.empty() ? bones : volumes;
    const ContactShadow shadow(stage, mesh.empty() ? stand_in : mesh);
    std::vector<Image> images;
    for (const Camera& fixed : stage.cameras) {
        const bool is_close_up = fixed.follows != kNoBone;
        Camera camera = is_close_up ? carried_camera(stage, fixed, pose) : fixed;
        if (!is_close_up) camera.centre += camera.axes * stage.pan_at(frame);
        Canvas canvas(camera.width, camera.height, theme::kSky);
        if (!is_close_up) draw_floor(canvas, stage, camera, shadow);
        canvas.clear_depth();  // The ground hides nothing, so that a sunk foot can be seen.
        for (const PosedSurface& posed : mesh) draw_surface(canvas, stage, camera, posed);
        for (const std::vector<PosedSurface>* layer : {&volumes, &bones}) {
            if (layer->empty()) continue;
            canvas.fade(theme::kSky, 0.65F);
            canvas.clear_depth();
            for (const PosedSurface& posed : *layer) draw_surface(canvas, stage, camera, posed);
        }
        if (!is_close_up) draw_paths(canvas, stage, camera, pose);
        draw_targets(canvas, stage, camera, frame);
        images.push_back(canvas.resolve(stage.samples));
    }
    return images;
}

}  // namespace animspec::preview
