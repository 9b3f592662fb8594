#include "formats/import/assimp_library.hpp"

#include "platform/shared_library.hpp"

namespace animspec::importing {
namespace {

AssimpLibrary load_assimp() {
    const SharedLibrary file(ANIMSPEC_ASSIMP_SONAME,
                             {Code::InvalidRig, "FBX and BVH files need the Assimp library",
                              "install Assimp (libassimp-dev on Debian), or convert the file to .glb"});
    AssimpLibrary library{};
    file.find("aiCreatePropertyStore", library.create_properties);
    file.find("aiReleasePropertyStore", library.release_properties);
    file.find("aiSetImportPropertyInteger", library.set_property);
    file.find("aiImportFileFromMemoryWithProperties", library.import_memory);
    file.find("aiReleaseImport", library.release_scene);
    file.find("aiGetErrorString", library.last_error);
    file.find("aiGetMaterialColor", library.material_colour);
    file.find("aiGetMaterialString", library.material_text);
    return library;
}

}  // namespace

const AssimpLibrary& assimp_library() {
    static const AssimpLibrary library = load_assimp();
    return library;
}

}  // namespace animspec::importing
