# `cpack`, in the build folder, makes a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The animspec authors <animspec@example.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler from animation specs to GLB clips")
set(CPACK_PACKAGE_DESCRIPTION [[
animspec compiles a short Python description of a motion, plus a rigged
character, into a GLB clip that game engines play. It recognises the bones of
common humanoid rigs, retargets and blends clips from GLB, FBX and BVH files,
and validates and previews the result.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# For packages that link the library. CPack would write this itself, but with a warning about the plugin.
get_target_property(library_version animspec_api SOVERSION)
file(CONFIGURE OUTPUT debian/shlibs CONTENT "libanimspec ${library_version} animspec (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/shlibs ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# What the program opens as it runs, which dpkg-shlibdeps cannot see: libraries, and Python's standard library.
get_directory_property(python_library DIRECTORY src/script DEFINITION Python3_STDLIB)
set(CPACK_ANIMSPEC_OPENED_FILES ${MESHOPT_LIBRARY} ${python_library}/json/__init__.py)

# Packages whose code is compiled into the program. Their notices go with it.
set(CPACK_ANIMSPEC_INCLUDED_PACKAGES libcli11-dev libeigen3-dev libexpat1-dev libgif-dev libstb-dev libtinygltf-dev
    libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev pybind11-dev zlib1g-dev)

# These ask dpkg, so they wait until a package is wanted.
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian/Depends.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian/Layout.cmake)
include(CPack)
