#include "import/assimp_library.hpp"

#include <dlfcn.h>

#include "animspec/base/diagnostic.hpp"

namespace animspec::importing {
namespace {

[[noreturn]] void fail_to_load_assimp() {
    throw Failure(Code::InvalidRig, std::string("FBX and BVH files need the Assimp library: ") + dlerror(),
                  "install Assimp (libassimp-dev on Debian), or convert the file to .glb");
}

template <class Function>
void find_function(void* handle, const char* name, Function& function) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    if (function == nullptr) fail_to_load_assimp();
}

AssimpLibrary load_assimp() {
    void* handle = dlopen(ANIMSPEC_ASSIMP_SONAME, RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) fail_to_load_assimp();
    AssimpLibrary library{};
    find_function(handle, "aiCreatePropertyStore", library.create_properties);
    find_function(handle, "aiReleasePropertyStore", library.release_properties);
    find_function(handle, "aiSetImportPropertyInteger", library.set_property);
    find_function(handle, "aiImportFileFromMemoryWithProperties", library.import_memory);
    find_function(handle, "aiReleaseImport", library.release_scene);
    find_function(handle, "aiGetErrorString", library.last_error);
    find_function(handle, "aiGetMaterialColor", library.material_colour);
    find_function(handle, "aiGetMaterialString", library.material_text);
    return library;
}

}  // namespace

const AssimpLibrary& assimp_library() {
    static const AssimpLibrary library = load_assimp();
    return library;
}

}  // namespace animspec::importing
