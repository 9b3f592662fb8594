if(EMSCRIPTEN)
    set(native_only shared_library.cpp)
endif()
animspec_module(platform EXCEPT ${native_only} PUBLIC animspec_base PRIVATE ${CMAKE_DL_LIBS})

include(GNUInstallDirs)
file(RELATIVE_PATH plugin_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/animspec)
target_compile_definitions(animspec_platform PRIVATE ANIMSPEC_PLUGIN_FOLDER="${plugin_folder}")
