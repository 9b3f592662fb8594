#pragma once

#include <assimp/cimport.h>
#include <assimp/material.h>

namespace animspec::importing {

/// The functions of Assimp's C API that are used.
struct AssimpLibrary {
    decltype(&aiCreatePropertyStore) create_properties;
    decltype(&aiReleasePropertyStore) release_properties;
    decltype(&aiSetImportPropertyInteger) set_property;
    decltype(&aiImportFileFromMemoryWithProperties) import_memory;
    decltype(&aiReleaseImport) release_scene;
    decltype(&aiGetErrorString) last_error;
    decltype(&aiGetMaterialColor) material_colour;
    decltype(&aiGetMaterialString) material_text;
};

/// Loads it on the first call. Throws a `Failure` if it is not installed.
const AssimpLibrary& assimp_library();

}  // namespace animspec::importing
