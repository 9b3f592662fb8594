// Adds objects to a file, each as one node of its scene with one mesh.
#pragma once

#include "formats/gltf/document.hpp"

namespace animspec::gltf {

struct PropNode {
    std::string name;
    Vec3 half_size = Vec3::Zero();  ///< Of a box, if it has no model.
    std::optional<Document> model;  ///< All its meshes as they rest, centred on the node.
    Transform rest;
};

}  // namespace animspec::gltf
