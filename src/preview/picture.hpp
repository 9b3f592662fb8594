// Pictures of a clip, drawn without a GPU: a contact sheet and an animation.
#pragma once

#include <string>
#include <vector>

#include "anim/scene.hpp"
#include "anim/track.hpp"
#include "preview/subject.hpp"

namespace animspec::preview {

enum class Viewpoint { Front, Side, ThreeQuarter, Back, Top, Face };

/// In the order of `Viewpoint`.
std::vector<std::string> viewpoint_names();

/// Whatever is zero or empty is chosen to suit the clip.
struct PictureOptions {
    int frame_count = 0;      ///< That many, evenly spaced.
    std::vector<int> frames;  ///< These, in place of a count.
    std::vector<Viewpoint> views;
    int width = 0;  ///< Of one view in pixels. With no `height`, its longer side.
    int height = 0;
    bool bones = false;    ///< The skeleton, over a faded mesh.
    bool volumes = false;  ///< The body's volumes, likewise.
};

/// A PNG of the subject's chosen clip, whose tracks are `animation`'s; of its rest pose if it has none.
/// Throws a `Failure` for a frame that the clip lacks, or a picture that would be too large.
std::string contact_sheet_png(const Subject& subject, const Scene& scene, const Animation& animation,
                              const PictureOptions& options);

/// The same as a GIF that plays at the clip's own speed, over and over. It notes any frames that it skips.
std::string animation_gif(const Subject& subject, const Scene& scene, const Animation& animation,
                          const PictureOptions& options, Diagnostics& diagnostics);

}  // namespace animspec::preview
