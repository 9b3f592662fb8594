cmake_minimum_required(VERSION 3.22)
project(animspec VERSION 0.3.0 DESCRIPTION "Compiles animation specs to GLB clips" LANGUAGES CXX)

option(ANIMSPEC_TESTS "Build the tests" ON)
option(ANIMSPEC_WERROR "Treat compiler warnings as errors" OFF)
option(ANIMSPEC_SANITIZE "Build with ASan and UBSan, for the tests and the fuzzers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/scripts/cmake")
include(Modules)
if(EMSCRIPTEN)
    include(WebAssembly)
else()
    include(OtherPythons)
endif()
if(ANIMSPEC_SANITIZE)
    include(Sanitizers)
endif()

# Each module uses only those before it.
foreach(module base platform anim solve body spec script motion physics lint formats export compile project authoring
               preview cli)
    add_subdirectory(src/${module})
endforeach()

if(EMSCRIPTEN)
    add_subdirectory(src/wasm)
    return()
endif()
add_subdirectory(src/api)

include(Install)
include(InstallManual)
include(Package)

if(ANIMSPEC_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
