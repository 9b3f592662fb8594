# The libraries that a package carries, built with its own compiler from the sources in SOURCES. What is only
# headers is taken from this machine. All is installed so that animspec's build finds it as it finds Debian's.
cmake_minimum_required(VERSION 3.22)
project(animspec_libraries LANGUAGES C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w -ffp-contract=off -ffunction-sections -fdata-sections)
if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions)
endif()

function(carry name kind)
    add_library(${name} ${kind} ${ARGN})
    install(TARGETS ${name} DESTINATION lib)
endfunction()

foreach(part LinearMath BulletCollision BulletDynamics)
    carry(${part}-float64 STATIC ${SOURCES}/bullet/src/bt${part}All.cpp)
    target_include_directories(${part}-float64 PRIVATE ${SOURCES}/bullet/src)
    target_compile_definitions(${part}-float64 PRIVATE BT_USE_DOUBLE_PRECISION)
endforeach()
install(DIRECTORY ${SOURCES}/bullet/src/ DESTINATION include/bullet FILES_MATCHING PATTERN *.h)

# Only Draco's decoder, for meshes as glTF has them.
set(draco ${SOURCES}/draco/src/draco)
file(GLOB_RECURSE draco_sources ${draco}/attributes/*.cc ${draco}/compression/*.cc ${draco}/core/*.cc ${draco}/mesh/*.cc
                                ${draco}/metadata/*.cc ${draco}/point_cloud/*.cc)
list(FILTER draco_sources EXCLUDE REGEX "(_test|test_utils|encode|encoder[a-z_]*|_encoding|_builder|_equivalent|_cleanup)\\.cc$")
file(WRITE ${PROJECT_BINARY_DIR}/draco/draco_features.h "#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
")
carry(draco STATIC ${draco_sources})
target_include_directories(draco PRIVATE ${SOURCES}/draco/src ${PROJECT_BINARY_DIR})
target_compile_options(draco PRIVATE "SHELL:-include cstdint")
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
install(DIRECTORY ${draco} ${PROJECT_BINARY_DIR}/draco DESTINATION include FILES_MATCHING PATTERN *.h)

set(meshopt ${SOURCES}/meshoptimizer/src)
if(EMSCRIPTEN)
    set(opened_late STATIC)
else()
    set(opened_late SHARED)
endif()
carry(meshoptimizer ${opened_late} ${meshopt}/vertexcodec.cpp ${meshopt}/indexcodec.cpp ${meshopt}/vertexfilter.cpp)
install(FILES ${meshopt}/meshoptimizer.h DESTINATION include)

file(GLOB zlib_sources ${SOURCES}/zlib/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
carry(z STATIC ${zlib_sources})
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h DESTINATION include)

set(gif ${SOURCES}/giflib)
carry(gif STATIC ${gif}/egif_lib.c ${gif}/gif_err.c ${gif}/gif_hash.c ${gif}/gifalloc.c ${gif}/openbsd-reallocarray.c ${gif}/quantize.c)
install(FILES ${gif}/gif_lib.h DESTINATION include)

install(FILES ${SOURCES}/cpp-httplib/httplib.h DESTINATION include)
file(WRITE ${PROJECT_BINARY_DIR}/cpp-httplib.pc "Name: cpp-httplib\nDescription: One header\nVersion: 0\n")
install(FILES ${PROJECT_BINARY_DIR}/cpp-httplib.pc DESTINATION lib/pkgconfig)

install(DIRECTORY /usr/include/eigen3/Eigen /usr/include/nlohmann /usr/include/CLI /usr/include/toml++ /usr/include/stb
        DESTINATION include)
install(FILES /usr/include/tiny_gltf.h /usr/include/xxhash.h DESTINATION include)
foreach(target Eigen3::Eigen nlohmann_json::nlohmann_json CLI11::CLI11 tomlplusplus::tomlplusplus)
    string(REGEX REPLACE "::.*" "" package ${target})
    file(WRITE ${PROJECT_BINARY_DIR}/${package}Config.cmake "if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES [[${CMAKE_INSTALL_PREFIX}/include]])
endif()
")
    install(FILES ${PROJECT_BINARY_DIR}/${package}Config.cmake DESTINATION lib/cmake/${package})
endforeach()
