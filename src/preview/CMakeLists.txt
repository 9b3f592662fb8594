find_package(Threads REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_path(GIF_INCLUDE_DIR gif_lib.h REQUIRED)
# Static where there is one, since every shared library slows the start of every command.
find_library(GIF_LIBRARY NAMES libgif.a gif REQUIRED)
find_library(Z_LIBRARY NAMES libz.a z REQUIRED)

animspec_module(preview PUBLIC animspec_authoring PRIVATE ${GIF_LIBRARY} ${Z_LIBRARY} Threads::Threads)
target_include_directories(animspec_preview SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${GIF_INCLUDE_DIR})
include(player/Player.cmake)

if(EMSCRIPTEN)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
animspec_plugin(http player/http/main.cpp preview)
target_link_libraries(animspec_http PRIVATE PkgConfig::httplib Threads::Threads)
