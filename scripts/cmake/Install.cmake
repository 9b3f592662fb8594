# `cmake --install` gives the program, the library and its headers, and a package for find_package(animspec).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Projects of any language or architecture may find the package, since many want only the program.
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/animspec)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/animspecConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

# Python's library, and others, may lie outside the system's folders.
set_target_properties(animspec animspec_api PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS animspec EXPORT animspecTargets)
install(TARGETS animspec_api EXPORT animspecLibrary INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/animspec/api DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/animspec)
install(EXPORT animspecTargets NAMESPACE animspec:: DESTINATION ${package_folder})
install(EXPORT animspecLibrary NAMESPACE animspec:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/animspecConfig.cmake ${PROJECT_BINARY_DIR}/animspecConfigVersion.cmake
        DESTINATION ${package_folder})
