animspec_module(physics PUBLIC animspec_solve animspec_platform)

# Bullet comes as shared libraries, and linking those would slow every start. A plugin links them instead.
find_path(BULLET_INCLUDE_DIR btBulletDynamicsCommon.h PATH_SUFFIXES bullet REQUIRED)
animspec_plugin(bullet bullet/main.cpp physics)
foreach(part BulletDynamics BulletCollision LinearMath)
    find_library(${part}_LIBRARY ${part}-float64 REQUIRED)
    target_link_libraries(animspec_bullet PRIVATE ${${part}_LIBRARY})
endforeach()
target_compile_definitions(animspec_bullet PRIVATE BT_USE_DOUBLE_PRECISION)
target_include_directories(animspec_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIR})
find_package(Eigen3 REQUIRED NO_MODULE)
target_link_libraries(animspec_bullet PRIVATE Eigen3::Eigen)
