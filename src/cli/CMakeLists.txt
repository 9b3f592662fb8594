find_package(CLI11 REQUIRED)
animspec_module(cli PUBLIC animspec_build animspec_lint PRIVATE CLI11::CLI11)
target_compile_definitions(animspec_cli PRIVATE ANIMSPEC_VERSION="${PROJECT_VERSION}")

add_executable(animspec main.cpp)
target_link_libraries(animspec PRIVATE animspec_cli)
set_target_properties(animspec PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
animspec_configure(animspec)
# `cmake --install` needs the library too, whichever target was asked for.
add_dependencies(animspec animspec_api)
include(Starters.cmake)
