# One build of a module serves the program and the shared library. With its symbols hidden, calls stay direct.
function(animspec_make_shareable target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
    # So that the linker can drop the commands' code from the library.
    target_compile_options(${target} PRIVATE
                           "$<$<CONFIG:Release,MinSizeRel,RelWithDebInfo>:-ffunction-sections;-fdata-sections>")
endfunction()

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
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "EXECUTABLE")
        animspec_make_shareable(${target})
    endif()
endfunction()

# animspec_module(NAME [SHARED] [FOLDER <folder> | EXCEPT <folder or file>...] [PUBLIC <library>...] [PRIVATE <library>...])
#
# Makes the library animspec_NAME, static by default, from every source under the current folder.
function(animspec_module name)
    cmake_parse_arguments(ARG "SHARED" "FOLDER" "EXCEPT;PUBLIC;PRIVATE" ${ARGN})
    cmake_path(APPEND ARG_FOLDER *.cpp OUTPUT_VARIABLE pattern)
    file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${pattern})
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
    foreach(folder IN LISTS ARG_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "^${folder}(/|$)")
    endforeach()
    if(ARG_SHARED)
        add_library(animspec_${name} SHARED ${sources})
    else()
        add_library(animspec_${name} STATIC ${sources})
    endif()
    target_include_directories(animspec_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(animspec_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    animspec_configure(animspec_${name})
endfunction()

# animspec_plugin(NAME SOURCE USER): makes animspec_NAME.so, which the module USER opens with `open_plugin`.
# WebAssembly links it in instead.
function(animspec_plugin name source user)
    if(EMSCRIPTEN)
        add_library(animspec_${name} STATIC ${source})
        target_include_directories(animspec_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
        animspec_configure(animspec_${name})
        return()
    endif()
    add_library(animspec_${name} MODULE ${source})
    target_include_directories(animspec_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(animspec_${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                      INSTALL_RPATH_USE_LINK_PATH ON)
    animspec_configure(animspec_${name})
    if(ANIMSPEC_SANITIZE)
        # No fuzzer loads a plugin, so it needs no coverage.
        target_compile_options(animspec_${name} PRIVATE -fno-sanitize=fuzzer-no-link)
    endif()
    include(GNUInstallDirs)
    install(TARGETS animspec_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/animspec)
    add_dependencies(animspec_${user} animspec_${name})
endfunction()
