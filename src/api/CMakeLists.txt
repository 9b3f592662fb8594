animspec_module(api SHARED PRIVATE animspec_compile ${CMAKE_DL_LIBS})
target_include_directories(animspec_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# The C++ interface's structs may grow with each minor version.
set_target_properties(animspec_api PROPERTIES OUTPUT_NAME animspec EXPORT_NAME library
                                              VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(animspec_api PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                         -Wl,--gc-sections -Wl,--as-needed)
if(NOT ANIMSPEC_SANITIZE)
    # The sanitizers' own functions come from the program that loads it.
    target_link_options(animspec_api PRIVATE -Wl,--no-undefined)
endif()

include(GNUInstallDirs)
file(RELATIVE_PATH program_folder ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
target_compile_definitions(animspec_api PRIVATE ANIMSPEC_VERSION="${PROJECT_VERSION}"
                                                ANIMSPEC_PROGRAM_FOLDER="${program_folder}")
