# Run by cpack on the staged files: arranges them as Debian's policy asks.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
set(doc "${share}/doc/animspec")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(MAKE_DIRECTORY "${share}/lintian/overrides")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/animspec")

file(RENAME "${doc}/LICENSE" "${doc}/copyright")
file(APPEND "${doc}/copyright" "\nThe program includes other libraries, whose notices are in third-party/.\n"
                               "Each player that it writes holds the notice of three.js.\n")
file(MAKE_DIRECTORY "${doc}/third-party")
string(REGEX MATCH "libpython[^ ]+" python_package "${CPACK_DEBIAN_PACKAGE_DEPENDS}")
foreach(package IN LISTS CPACK_ANIMSPEC_INCLUDED_PACKAGES python_package)
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${doc}/third-party/${package}.txt" RESULT failure)
    if(failure)
        message(WARNING "The notice of ${package} is left out: ${failure}")
    endif()
endforeach()

execute_process(COMMAND date --utc --rfc-email OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${doc}/changelog" "animspec (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                              "  * Built from source. The history of changes is in Git.\n\n"
                              " -- ${CPACK_PACKAGE_CONTACT}  ${date}")
execute_process(COMMAND gzip -9 --no-name "${doc}/changelog" "${share}/man/man1/animspec.1" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX "${share}" COMMAND_ERROR_IS_FATAL ANY)
