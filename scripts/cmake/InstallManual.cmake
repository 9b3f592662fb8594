# Installs the documentation, and the manual page and completions that the program writes of itself.
include(GNUInstallDirs)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Installs what `animspec ${arguments}` prints as `destination`. It is made while installing, so that a build of the
# program alone is enough.
function(animspec_install_output destination arguments)
    cmake_path(GET destination FILENAME name)
    cmake_path(GET destination PARENT_PATH folder)
    set(file ${PROJECT_BINARY_DIR}/manual/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
    # It is renamed into place, as the last one may be root's, or another install may be reading it.
    install(CODE "string(RANDOM suffix)
                  execute_process(COMMAND [[$<TARGET_FILE:animspec>]] ${arguments} OUTPUT_FILE \"${file}.\${suffix}\"
                                  COMMAND_ERROR_IS_FATAL ANY)
                  file(RENAME \"${file}.\${suffix}\" [[${file}]])")
    install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    animspec_install_output(${CMAKE_INSTALL_MANDIR}/man1/animspec.1 man)
    animspec_install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/animspec "completions bash")
    animspec_install_output(${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_animspec "completions zsh")
    animspec_install_output(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/animspec.fish "completions fish")
endif()
