// The files that are made here, serialised by tinygltf. It is never given the user's file, which it would
// alter.
#pragma once

#include <string>
#include <vector>

#include "body/mannequin.hpp"
#include "formats/gltf/item.hpp"

namespace animspec::gltf {

struct Serialised {
    Json json;
    std::string binary;
};

/// A whole file. Its nodes are the bones, then the mesh, then a wrapper if there are several root joints.
Serialised serialise_mannequin(const Mannequin& mannequin);

/// The node that `serialise_mannequin` adds because a skin's joints need a common root, or `kAbsent`.
int wrapper_node(const Mannequin& mannequin);

}  // namespace animspec::gltf
