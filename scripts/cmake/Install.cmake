# `cmake --install` gives the program, and a package for find_package(animspec).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The package has no library, so projects of any language or architecture may find it.
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/animspec)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/animspecConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

# Python's library may lie outside the system's folders.
set_target_properties(animspec PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS animspec EXPORT animspecTargets)
install(EXPORT animspecTargets NAMESPACE animspec:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/animspecConfig.cmake ${PROJECT_BINARY_DIR}/animspecConfigVersion.cmake
        DESTINATION ${package_folder})
