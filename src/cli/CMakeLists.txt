find_package(CLI11 REQUIRED)
animspec_module(cli PUBLIC animspec_preview PRIVATE CLI11::CLI11)
target_compile_definitions(animspec_cli PRIVATE ANIMSPEC_VERSION="${PROJECT_VERSION}")

include(Starters.cmake)
if(EMSCRIPTEN)
    return()
endif()

add_executable(animspec main.cpp)
target_include_directories(animspec PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(animspec PRIVATE animspec_cli)
set_target_properties(animspec PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
animspec_configure(animspec)
# `cmake --install` needs the library too, whichever target was asked for.
add_dependencies(animspec animspec_api)

# Loading the shared C++ runtime takes a fifth of a compile. What is opened later brings its own.
option(ANIMSPEC_STATIC_RUNTIME "Link the C++ runtime into the program where that works, which starts faster" ON)
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" ANIMSPEC_STATIC_RUNTIME_WORKS)
if(ANIMSPEC_STATIC_RUNTIME AND ANIMSPEC_STATIC_RUNTIME_WORKS AND NOT ANIMSPEC_SANITIZE)
    target_link_options(animspec PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,libstdc++.a)
endif()
