// All that the pictures of one clip share: its shapes, paths and cameras.
#pragma once

#include <vector>

#include "preview/picture.hpp"
#include "preview/picture/canvas.hpp"
#include "preview/picture/figure.hpp"

namespace animspec::preview {

/// An orthographic camera.
struct Camera {
    Mat3 axes = Mat3::Identity();  ///< Its rows are right, down and away, in world space.
    Vec3 centre = Vec3::Zero();    ///< What the middle of the canvas shows, along `axes`.
    double scale = 1;              ///< Samples for a unit of length.
    int width = 0;                 ///< In samples.
    int height = 0;

    /// For a close-up, the bone that it rides on. Its axes and centre are then those at rest.
    BoneIndex follows = kNoBone;

    Spot project(const Vec3& world) const;
};

/// Where a hand or a foot goes.
struct LimbPath {
    BoneIndex bone = kNoBone;
    Vec3 offset = Vec3::Zero();  ///< In the bone's space.
    Colour colour;
    std::vector<Vec3> points;
};

struct Stage {
    const Body& body;
    const Scene& scene;
    const Animation& animation;
    ClipNotes notes;
    std::vector<Image> textures;
    std::vector<Primitive> bones;    ///< Empty unless they are shown.
    std::vector<Primitive> volumes;  ///< Likewise.
    std::vector<LimbPath> paths;
    Eigen::AlignedBox3d bounds;  ///< Of the figure, over the whole clip.
    double figure_size = 0;      ///< Its longest side at any one time.
    bool follows = false;        ///< The figure goes so far that the cameras go with it.
    std::vector<Camera> cameras;
    int width = 0;  ///< Of one view, in pixels.
    int height = 0;
    int samples = 3;  ///< Along each side of a pixel.

    double seconds_at(double frame) const;
    WorldPose pose_at(double frame) const;
    MorphOffsets face_at(double frame) const;
    /// How far the cameras have gone.
    Vec3 pan_at(double frame) const;
};

/// The notes of the chosen clip, or those of a still that stands for the rest pose.
ClipNotes chosen_notes(const Subject& subject);

/// `options` must give views and a width. The cameras share one scale, and hold the whole clip.
Stage set_stage(const Subject& subject, const Scene& scene, const Animation& animation,
                const PictureOptions& options);

/// One image for each camera.
std::vector<Image> draw_views(const Stage& stage, double frame);

/// Lit from beside the camera, so that every view reads alike. What is under the ground is pale.
void draw_surface(Canvas& canvas, const Stage& stage, const Camera& camera, const PosedSurface& posed);

}  // namespace animspec::preview
