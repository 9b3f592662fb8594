animspec_module(physics PUBLIC animspec_solve animspec_platform)

# Bullet comes as shared libraries, and linking those would slow every start. A plugin links them instead.
find_path(BULLET_INCLUDE_DIR btBulletDynamicsCommon.h PATH_SUFFIXES bullet REQUIRED)
add_library(animspec_bullet MODULE bullet/main.cpp)
foreach(part BulletDynamics BulletCollision LinearMath)
    find_library(${part}_LIBRARY ${part}-float64 REQUIRED)
    target_link_libraries(animspec_bullet PRIVATE ${${part}_LIBRARY})
endforeach()
target_compile_definitions(animspec_bullet PRIVATE BT_USE_DOUBLE_PRECISION)
target_include_directories(animspec_bullet PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(animspec_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIR})
find_package(Eigen3 REQUIRED NO_MODULE)
target_link_libraries(animspec_bullet PRIVATE Eigen3::Eigen)
set_target_properties(animspec_bullet PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                 CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
animspec_configure(animspec_bullet)
if(ANIMSPEC_SANITIZE)
    # No fuzzer loads the plugin, so it needs no coverage.
    target_compile_options(animspec_bullet PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
install(TARGETS animspec_bullet LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/animspec)
file(RELATIVE_PATH plugin_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/animspec)
target_compile_definitions(animspec_physics PRIVATE ANIMSPEC_PLUGIN_FOLDER="${plugin_folder}"
                           ANIMSPEC_PLUGIN_NAME="animspec_bullet${CMAKE_SHARED_MODULE_SUFFIX}")
add_dependencies(animspec_physics animspec_bullet)
