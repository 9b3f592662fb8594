# Compiler settings for every target of this project.
function(animspec_configure target)
    # Fused multiply-adds would make the output's bytes depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC 12 raises these falsely inside std::string and std::optional once it has inlined them.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
    if(ANIMSPEC_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Makes the static library animspec_NAME from every source under the current folder.
function(animspec_module name)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(animspec_${name} STATIC ${sources})
    target_include_directories(animspec_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(animspec_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    animspec_configure(animspec_${name})
endfunction()
