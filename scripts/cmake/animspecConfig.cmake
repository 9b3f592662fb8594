# What find_package(animspec) loads: the program animspec::animspec, the shared library animspec::library, and
# animspec_add_clips().
if(CMAKE_VERSION VERSION_LESS 3.21)
    set(animspec_FOUND FALSE)
    set(animspec_NOT_FOUND_MESSAGE "animspec needs CMake 3.21 or later, for depfiles")
    return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/animspecTargets.cmake")
# A game for a platform with no shared libraries can still compile its clips.
get_property(animspec_has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(animspec_has_shared_libraries)
    include("${CMAKE_CURRENT_LIST_DIR}/animspecLibrary.cmake")
endif()

# animspec_add_clips(<target> SPECS <spec>... [RIG <rig>] [OUTPUT_DIR <folder>] [STRICT] [NO_MESH]
#                    [OPTIONS <option of compile>...] [OUTPUT_VARIABLE <variable>] [EXCLUDE_FROM_ALL])
#
# Adds a target that compiles each NAME.spec.py to <folder>/NAME.glb. Specs and the rig are relative to
# the current source folder. The output folder is relative to the current binary folder; its default is
# "clips".
function(animspec_add_clips target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "STRICT;NO_MESH;EXCLUDE_FROM_ALL" "RIG;OUTPUT_DIR;OUTPUT_VARIABLE"
                          "SPECS;OPTIONS")
    if(DEFINED ARG_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "animspec_add_clips(${target}): unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
    elseif(NOT DEFINED ARG_SPECS)
        message(FATAL_ERROR "animspec_add_clips(${target}): SPECS must name at least one spec")
    endif()
    if(NOT DEFINED ARG_OUTPUT_DIR)
        set(ARG_OUTPUT_DIR clips)
    endif()
    get_filename_component(folder "${ARG_OUTPUT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

    set(options ${ARG_OPTIONS})
    set(rig_file "")
    if(ARG_RIG MATCHES "^builtin:")
        list(APPEND options --rig "${ARG_RIG}")
    elseif(DEFINED ARG_RIG)
        get_filename_component(rig_file "${ARG_RIG}" ABSOLUTE)
        list(APPEND options --rig "${rig_file}")
    endif()
    if(ARG_STRICT)
        list(APPEND options --strict)
    endif()
    if(ARG_NO_MESH)
        list(APPEND options --no-mesh)
    endif()

    set(clips "")
    set(depfiles "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir")
    foreach(spec IN LISTS ARG_SPECS)
        get_filename_component(spec "${spec}" ABSOLUTE)
        get_filename_component(name "${spec}" NAME)
        string(REGEX REPLACE "(\\.spec)?\\.py$" "" name "${name}")
        set(clip "${folder}/${name}.glb")
        if(clip IN_LIST clips)
            message(FATAL_ERROR "animspec_add_clips(${target}): two specs would be compiled to ${clip}")
        endif()
        # The rig is named here as well as in the depfile, in case another command makes it.
        add_custom_command(OUTPUT "${clip}"
                           COMMAND animspec::animspec compile "${spec}" "${clip}" ${options} --overwrite
                                   --depfile "${depfiles}/${name}.d"
                           DEPENDS "${spec}" ${rig_file} animspec::animspec
                           DEPFILE "${depfiles}/${name}.d"
                           COMMENT "Compiling the clip ${name}"
                           VERBATIM)
        list(APPEND clips "${clip}")
    endforeach()

    if(ARG_EXCLUDE_FROM_ALL)
        add_custom_target(${target} DEPENDS ${clips})
    else()
        add_custom_target(${target} ALL DEPENDS ${clips})
    endif()
    if(DEFINED ARG_OUTPUT_VARIABLE)
        set(${ARG_OUTPUT_VARIABLE} "${clips}" PARENT_SCOPE)
    endif()
endfunction()

cmake_policy(POP)
