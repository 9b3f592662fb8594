# Builds the player's page and links it into animspec_preview as one constant string.
find_program(ANIMSPEC_NPM npm DOC "Fetches three.js for the player. Without it, the page uses a CDN.")
if(DEFINED ENV{XDG_CACHE_HOME})
    set(player_cache "$ENV{XDG_CACHE_HOME}/animspec")
elseif(DEFINED ENV{HOME})
    set(player_cache "$ENV{HOME}/.cache/animspec")
else()
    set(player_cache "${PROJECT_BINARY_DIR}/cache")
endif()
set(ANIMSPEC_NPM_CACHE "${player_cache}" CACHE PATH "Where builds share the player's npm packages")

set(player_output "${CMAKE_CURRENT_BINARY_DIR}/player")
if(ANIMSPEC_NPM AND EXISTS "${player_output}/uses-cdn")
    # Configuring again gives a failed install another try.
    file(REMOVE "${player_output}/page_template.cpp")
endif()

file(GLOB player_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/page/*")
add_custom_command(
    OUTPUT "${player_output}/page_template.cpp"
    COMMAND ${CMAKE_COMMAND} "-DNPM=${ANIMSPEC_NPM}" "-DCACHE_DIR=${ANIMSPEC_NPM_CACHE}" "-DOUTPUT=${player_output}"
            -P "${CMAKE_CURRENT_LIST_DIR}/BuildPage.cmake"
    DEPENDS ${player_sources} "${CMAKE_CURRENT_LIST_DIR}/BuildPage.cmake" "${CMAKE_CURRENT_LIST_DIR}/package-lock.json"
    COMMENT "Building the player's page"
    VERBATIM)

add_library(animspec_player_page STATIC "${player_output}/page_template.cpp")
target_include_directories(animspec_player_page PRIVATE "${PROJECT_SOURCE_DIR}/src")
animspec_configure(animspec_player_page)
target_compile_options(animspec_player_page PRIVATE -Wno-overlength-strings -Wno-trigraphs)
set_target_properties(animspec_player_page PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(animspec_preview PRIVATE animspec_player_page)
