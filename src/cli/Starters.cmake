# Builds the library in specs/ into the program for `animspec new`, and a page of the manual for `animspec guide`.
file(GLOB starter_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/specs/*.spec.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter_files})

set(starter_rows "")
foreach(file ${starter_files})
    get_filename_component(name "${file}" NAME_WE)
    file(READ "${file}" text)
    string(APPEND starter_rows "        {\"${name}\", R\"spec(${text})spec\"},\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/authoring.md")
file(READ "${PROJECT_SOURCE_DIR}/docs/authoring.md" page)
string(REGEX REPLACE "\\[([A-Za-z ]+)\\]\\(([a-z_]+\\.md)[^)]*\\)" "\\1 (docs/\\2)" page "${page}")
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/starters.cpp" @ONLY CONTENT [[
#include "cli/starters.hpp"

std::span<const animspec::cli::Starter> animspec::cli::starters() {
    static constexpr Starter kStarters[] = {
@starter_rows@    };
    return kStarters;
}

std::string_view animspec::cli::authoring_page() {
    return R"page(@page@)page";
}
]])

add_library(animspec_starters STATIC "${CMAKE_CURRENT_BINARY_DIR}/starters.cpp")
target_include_directories(animspec_starters PRIVATE "${PROJECT_SOURCE_DIR}/src")
animspec_configure(animspec_starters)
set_target_properties(animspec_starters PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(animspec_cli PRIVATE animspec_starters)
