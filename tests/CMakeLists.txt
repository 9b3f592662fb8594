find_package(Catch2 REQUIRED)

# One test program for each folder that mirrors a module.
add_custom_target(unit_tests)
file(GLOB folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(module ${folders})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
    if(NOT TARGET animspec_${module} OR NOT sources)
        continue()
    endif()
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE animspec_${module} Catch2::Catch2WithMain)
    if(module MATCHES "^(spec|motion|lint|physics)$")
        # Their tests are written as specs.
        target_link_libraries(test_${module} PRIVATE animspec_script)
    endif()
    target_include_directories(test_${module} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    # Tests are many and short, so compiling them costs more than running them.
    target_compile_options(test_${module} PRIVATE -O0)
    if(ANIMSPEC_SANITIZE)
        target_compile_options(test_${module} PRIVATE -fno-sanitize=fuzzer-no-link)
    endif()
    animspec_configure(test_${module})
    add_dependencies(unit_tests test_${module})
    add_test(NAME ${module} COMMAND test_${module})
    set_tests_properties(${module} PROPERTIES LABELS unit)
endforeach()

# Physics is tested through ragdolls, and looks for its plugin beside the program.
target_link_libraries(test_physics PRIVATE animspec_lint)
set_target_properties(test_physics PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:animspec_bullet>)

# It compresses its own meshes, and looks for the plugin that decodes them.
target_link_libraries(test_formats PRIVATE ${DRACO_LIBRARY})
set_target_properties(test_formats PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:animspec_draco>)

# Some of their tests reduce clips to keys.
foreach(module motion lint)
    target_link_libraries(test_${module} PRIVATE animspec_export)
endforeach()

# These go through the shared library, which starts the program for a spec with code.
target_link_libraries(test_api PRIVATE animspec_anim animspec_platform)
add_dependencies(test_api animspec)

add_subdirectory(fuzz)

# The fuzzers are run by hand, so nothing else would notice a spec that their seeds cannot be made from.
foreach(target glb fbx bvh spec source plain)
    set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds/${target})
    file(MAKE_DIRECTORY ${seeds})
    add_test(NAME seeds.${target} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds.py ${target} ${seeds}
                                          ${PROJECT_BINARY_DIR}/animspec)
endforeach()

# End-to-end tests drive the built program. `scripts/setup test` installs their npm packages.
find_program(NODE_EXECUTABLE NAMES node nodejs)
if(NOT NODE_EXECUTABLE)
    message(WARNING "Node.js was not found, so the end-to-end tests are left out")
    return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS e2e/*.test.mjs)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME e2e.${name} COMMAND ${NODE_EXECUTABLE} --test ${script})
    set_tests_properties(e2e.${name} PROPERTIES ENVIRONMENT ANIMSPEC=${PROJECT_BINARY_DIR}/animspec TIMEOUT 300)
endforeach()
