animspec_module(import PUBLIC animspec_rig PRIVATE ${CMAKE_DL_LIBS})

# Assimp is opened at run time, by the name of the version whose headers are used: linking it would slow every start.
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${ASSIMP_LIBRARY} OUTPUT_VARIABLE assimp_headers ERROR_QUIET)
if(assimp_headers MATCHES "SONAME +([^ \n]+)")
    set(assimp_soname ${CMAKE_MATCH_1})
else()
    file(REAL_PATH ${ASSIMP_LIBRARY} assimp_soname)
endif()
target_include_directories(animspec_import SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_compile_definitions(animspec_import PRIVATE ANIMSPEC_ASSIMP_SONAME="${assimp_soname}")
