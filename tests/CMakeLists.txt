find_package(Catch2 REQUIRED)

# One test program for each folder that mirrors a module.
file(GLOB folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(module ${folders})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
    if(NOT TARGET animspec_${module} OR NOT sources)
        continue()
    endif()
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE animspec_${module} Catch2::Catch2WithMain)
    target_include_directories(test_${module} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test_${module} PRIVATE ANIMSPEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests are many and short, so compiling them costs more than running them.
    target_compile_options(test_${module} PRIVATE -O1)
    animspec_configure(test_${module})
    add_test(NAME ${module} COMMAND test_${module})
endforeach()
