animspec_module(import PUBLIC animspec_rig )

# Assimp is opened at run time, by the name of the version whose headers are used: linking it would slow every start.
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
include(Soname)
animspec_soname(assimp_soname ${ASSIMP_LIBRARY})
target_include_directories(animspec_import SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_compile_definitions(animspec_import PRIVATE ANIMSPEC_ASSIMP_SONAME="${assimp_soname}")
