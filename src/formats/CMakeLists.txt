find_package(nlohmann_json REQUIRED)

# tinygltf is compiled in, without its image codecs: its shared library would slow every start.
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
file(CONFIGURE OUTPUT tinygltf.cpp CONTENT [[
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>
]])
add_library(animspec_tinygltf STATIC ${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp)
target_include_directories(animspec_tinygltf SYSTEM PUBLIC ${TINYGLTF_INCLUDE_DIR})
target_compile_definitions(animspec_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(animspec_tinygltf PRIVATE nlohmann_json::nlohmann_json)
animspec_configure(animspec_tinygltf)
set_target_properties(animspec_tinygltf PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

animspec_module(formats PUBLIC animspec_body animspec_platform PRIVATE nlohmann_json::nlohmann_json animspec_tinygltf)

# Draco has no C interface to open at run time, so a plugin links it.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
animspec_plugin(draco gltf/draco/main.cpp formats)
target_include_directories(animspec_draco SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
target_link_libraries(animspec_draco PRIVATE ${DRACO_LIBRARY})

# meshoptimizer is opened at run time, for the few files that need it.
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
if(NOT EMSCRIPTEN)
    include(Soname)
    find_library(MESHOPT_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}meshoptimizer${CMAKE_SHARED_LIBRARY_SUFFIX} REQUIRED)
    animspec_soname(meshopt_soname ${MESHOPT_LIBRARY})
endif()
target_include_directories(animspec_formats SYSTEM PRIVATE ${MESHOPT_INCLUDE_DIR})
target_compile_definitions(animspec_formats PRIVATE ANIMSPEC_MESHOPT_SONAME="${meshopt_soname}")

# Static where there is one, since every shared library slows the start of every command.
find_library(Z_LIBRARY NAMES libz.a z REQUIRED)
target_link_libraries(animspec_formats PRIVATE ${Z_LIBRARY})
