# Run by cpack: depends on the package that owns each file that the program opens, at its present release or later.
function(animspec_dependency_for file result)
    file(REAL_PATH "${file}" file)
    execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
    if(NOT owner MATCHES "^([a-z0-9.+-]+)(:[a-z0-9-]+)?: ")
        message(FATAL_ERROR "The program needs ${file}, which is in no Debian package, so a .deb cannot depend on it. "
                            "Build with the system's Python and libraries, or use `cmake --install`.")
    endif()
    execute_process(COMMAND dpkg-query --show "--showformat=\${Package} (>= \${source:Upstream-Version})"
                            "${CMAKE_MATCH_1}${CMAKE_MATCH_2}"
                    OUTPUT_VARIABLE dependency COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${dependency}" PARENT_SCOPE)
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
    set(dependencies "")
    foreach(file IN LISTS CPACK_ANIMSPEC_OPENED_FILES)
        animspec_dependency_for("${file}" dependency)
        list(APPEND dependencies "${dependency}")
    endforeach()
    list(REMOVE_DUPLICATES dependencies)
    list(JOIN dependencies ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
