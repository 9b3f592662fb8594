// The shapes that are drawn: a scene's surfaces, solid bones and volumes.
#pragma once

#include <array>
#include <vector>

#include "anim/scene.hpp"
#include "body/body.hpp"
#include "preview/picture/image.hpp"

namespace animspec::preview {

/// A surface in a pose, in world space.
struct PosedSurface {
    const Primitive* surface = nullptr;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;  ///< Empty for flat shading.
    bool mirrored = false;
};

std::vector<PosedSurface> pose_surfaces(const std::vector<Primitive>& surfaces, const WorldPose& pose,
                                        const MorphOffsets& face = {});

/// A spike for each bone and a bead for each joint, coloured by side.
std::vector<Primitive> bone_surfaces(const Body& body);

/// Each part's hull and each finger's ball, coloured by side, but for what is held or gives way.
std::vector<Primitive> volume_surfaces(const Body& body);

Colour colour_of_side(const Body& body, BoneIndex bone);

}  // namespace animspec::preview
